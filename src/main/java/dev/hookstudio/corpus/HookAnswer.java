package dev.hookstudio.corpus;

import dev.hookstudio.dispatch.Doubt;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What hooks and rules made of an event.
 *
 * @param effects a line for each handler or rule that did anything. Two events are answered alike if these are equal.
 *     The wording of a reply is left out, since it often quotes the event
 * @param reached whether any handler got the event
 * @param certain whether every handler ran, and without error or doubt
 * @param read the files that the handlers were seen to read
 */
record HookAnswer(List<String> effects, String reason, boolean reached, boolean certain, long millis, List<Path> read) {
    static HookAnswer of(Trace trace) {
        List<HandlerRun> runs = trace.allRuns().stream()
                .filter(run -> run.isChosen() && !run.handler().isAsync())
                .toList();
        List<String> effects = new ArrayList<>();
        for (HandlerRun run : runs) {
            Reply reply = run.reply();
            List<String> own = reply == null ? List.of() : effects(reply);
            if (!own.isEmpty()) {
                effects.add(run.handler().source().file() + " " + run.handler().pointer() + " " + own);
            }
        }
        trace.ruling()
                .filter(ruling -> ruling.rule() != null)
                .ifPresent(ruling -> effects.add(ruling.callVerdict() + " " + ruling.rule()));
        boolean certain = !trace.hasError() && trace.doubts().stream().noneMatch(Doubt::bearsOnDecision);
        return new HookAnswer(effects, trace.reason(), !runs.isEmpty(), certain, trace.millis(), filesRead(runs));
    }

    boolean isLike(HookAnswer other) {
        return effects.equals(other.effects);
    }

    private static List<String> effects(Reply reply) {
        List<String> effects = new ArrayList<>();
        if (reply.decision() != Decision.NONE || reply.result() != Reply.Result.OK) {
            effects.add(reply.decision() + " " + reply.result());
        }
        if (reply.halts()) {
            effects.add("halts");
        }
        if (reply.updatedInput() != null) {
            effects.add("rewrites");
        }
        if (!reply.reason().isEmpty()
                || !reply.context().isEmpty()
                || !reply.toUser().isEmpty()) {
            effects.add("tells");
        }
        return effects;
    }

    private static List<Path> filesRead(List<HandlerRun> runs) {
        return runs.stream()
                .map(HandlerRun::execution)
                .filter(Objects::nonNull)
                .map(execution -> execution.evidence().footprint())
                .filter(Objects::nonNull)
                .flatMap(footprint -> footprint.read().stream())
                .map(Path::of)
                .toList();
    }
}
