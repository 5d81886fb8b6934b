package dev.hookstudio.ui.common.trace;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A trace's handlers in the order in which a result shows them.
 *
 * @param prominent the deciding one, then any other that answered, failed or could not run
 * @param folded those that had no objection, then those that were skipped
 */
record HandlerGroups(List<HandlerRun> prominent, List<HandlerRun> folded) {
    /** The pinned run comes first even if it had nothing to say. So does the only one that ran. */
    static HandlerGroups of(Trace trace, @Nullable HandlerRun pinned) {
        boolean alone = trace.allRuns().stream().filter(HandlerRun::isChosen).count() == 1;
        Predicate<HandlerRun> leads = run ->
                run.equals(pinned) || trace.decidingRun().filter(run::equals).isPresent();
        Predicate<HandlerRun> prominent = leads.or(run -> run.isChosen() && (alone || !isQuiet(run)));
        List<HandlerRun> sorted = trace.allRuns().stream()
                .sorted(Comparator.comparing((HandlerRun run) -> !leads.test(run))
                        .thenComparing(run -> !run.isChosen()))
                .toList();
        return new HandlerGroups(
                sorted.stream().filter(prominent).toList(),
                sorted.stream().filter(prominent.negate()).toList());
    }

    /** Where no handler stands out, the verdict has already said that none objected. */
    String foldTitle() {
        long ran = folded.stream().filter(HandlerRun::isChosen).count();
        long skipped = folded.size() - ran;
        String noun = prominent.isEmpty() ? "handler" : "other handler";
        if (ran == 0) {
            return Words.count(skipped, noun) + " skipped";
        }
        return Words.count(ran, noun)
                + (prominent.isEmpty() ? " ran" : " had no objection")
                + (skipped == 0 ? "" : ", " + skipped + " skipped");
    }

    private static boolean isQuiet(HandlerRun run) {
        Reply reply = run.reply();
        return reply != null
                && run.signal() == Signal.NONE
                && reply.effect().equals(Reply.NO_EFFECT)
                && reply.toUser().isEmpty();
    }
}
