package dev.hookstudio.replay.gate;

import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.Doubt;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.diff.FileDiff;
import dev.hookstudio.replay.diff.HandlerPair;
import dev.hookstudio.replay.gate.GateItem.Differing;
import dev.hookstudio.replay.gate.GateItem.Judgement;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the events of a comparison show of one handler. */
final class HandlerEvidence {
    static final String REVIEW = "No run can test this: review it, and accept it";

    private final HandlerPair pair;
    private final FileDiff files;
    private final SortedMap<String, String> parts;
    private final ChangeCount changes = new ChangeCount();
    private int events;
    private int olderDecided;
    private int answeredOtherwise;
    private @Nullable Judgement trouble;
    private @Nullable Judgement withoutOlder;

    HandlerEvidence(HandlerPair pair, FileDiff files) {
        this.pair = pair;
        this.files = files;
        this.parts = new TreeMap<>(pair.differences());
    }

    /** Returns whether this handler is why the event ends otherwise. */
    boolean add(PairRuns runs, ReplayStep step, CannedAnswers answers) {
        parts.putAll(pair.differencesAmong(runs.opened()));
        events++;
        olderDecided += runs.olderDecided() ? 1 : 0;
        if (trouble == null) {
            trouble = troubleIn(runs, step, answers).orElse(null);
        }
        if (runs.answeredAlike()) {
            return false;
        }
        boolean differs = runs.handlerDiffers();
        if (!differs && (runs.before() == null || runs.after() == null || runs.goesByCheckout(files))) {
            return false;
        }
        answeredOtherwise++;
        if (step.change().isSure()) {
            changes.add(step);
            // It was not seen to load what differs, so any file that it looked at may be the cause.
            if (!differs) {
                parts.putAll(files.among(runs.touched()));
            }
        }
        return step.change().isSure();
    }

    /** Notes a part that has no older version, so that both sides ran the same and show nothing. */
    void lacksOlder(String part, String checksums, Judgement why) {
        parts.put(part, checksums);
        withoutOlder = why;
    }

    /**
     * Empty if the handler is the same in both versions.
     *
     * @param lostEvidence the first thing that could not be read of the recordings and cases
     */
    Optional<GateItem> item(Optional<String> lostEvidence) {
        Optional<Judgement> changed = changes.judgement();
        if (parts.isEmpty() && changed.isPresent()) {
            parts.put("the project's files", files.ofAllCode().orElse("unknown"));
        }
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of(new GateItem(subject(), changed.orElseGet(() -> judge(lostEvidence)), Optional.empty()));
    }

    private Judgement judge(Optional<String> lostEvidence) {
        String event = pair.handler().firesOn();
        if (withoutOlder != null) {
            return withoutOlder;
        }
        if (!pair.canDecide() && olderDecided + answeredOtherwise == 0) {
            return Judgement.harmless("It cannot decide anything");
        }
        if (trouble != null) {
            return trouble;
        }
        if (answeredOtherwise > 0) {
            return Judgement.untested(
                    "It answers otherwise on " + Words.count(answeredOtherwise, "event")
                            + ", where something else has the last word",
                    "Save a case that it alone decides");
        }
        if (olderDecided == 0) {
            String seen = events == 0
                    ? "No event reaches it"
                    : "It decided none of the " + Words.count(events, "event") + " that it got";
            return Judgement.untested(seen, "Save a " + event + " case that it decides, or add one to the corpus");
        }
        Optional<String> lost = pair.lostReach();
        if (lost.isPresent()) {
            return Judgement.untested(
                    lost.get() + ", and no event shows what is lost by that",
                    "Save a case that shows it, or accept that nothing is");
        }
        return lostEvidence.isEmpty()
                ? Judgement.harmless("Both versions answered " + Words.count(events, "event") + " alike, and decided "
                        + olderDecided)
                : Judgement.untested("Not all evidence could be read: " + lostEvidence.get(), "Mend or remove that");
    }

    private Optional<Judgement> troubleIn(PairRuns runs, ReplayStep step, CannedAnswers answers) {
        if (pair.handler().type() != HandlerType.COMMAND && asksOtherwise()) {
            boolean canned = !(pair.handler().type().asksModel() ? answers.model() : answers.http()).isMissingNode();
            if (canned || pair.handler().type() == HandlerType.MCP_TOOL) {
                return Optional.of(Judgement.untested("An assumed answer is the same whatever it asks", REVIEW));
            }
        }
        List<HandlerRun> own = runs.runs().toList();
        return step.traces().stream()
                .flatMap(trace -> trace.doubts().stream())
                .filter(doubt -> doubt.about().filter(own::contains).isPresent())
                .findFirst()
                .map(doubt -> Judgement.untested(Words.capital(doubt.why()), remedy(doubt)))
                .or(() -> own.stream().filter(HandlerRun::failed).findFirst().map(run -> failure(runs, run)));
    }

    private boolean asksOtherwise() {
        return !pair.older().map(Handler::identity).equals(pair.current().map(Handler::identity));
    }

    private static Judgement failure(PairRuns runs, HandlerRun failed) {
        boolean both = runs.runs().filter(HandlerRun::failed).count() == 2;
        String side = both ? "both versions" : failed.equals(runs.before()) ? "the older version" : "the new version";
        List<String> lines = Optional.ofNullable(failed.execution())
                .map(Execution::stderr)
                .orElse("")
                .lines()
                .toList();
        String said = lines.stream()
                .filter(line -> line.matches("\\w*Error\\b.*"))
                .findFirst()
                .or(() -> lines.stream().findFirst())
                .orElse(failed.effect());
        return new Judgement(
                GateItem.GateClass.UNTESTED,
                "It fails in " + side,
                "Mend it, or add an install step for what it lacks",
                Words.brief(said, 160));
    }

    private static String remedy(Doubt doubt) {
        if (doubt instanceof Doubt.Missed missed) {
            return switch (missed.what().resource()) {
                case PATH ->
                    "Grant it: --allow-path " + Words.shellQuoted(missed.what().name());
                case VARIABLE -> "Grant it: --allow-env " + missed.what().name();
                case NETWORK -> "Grant it: --allow-network";
                case ABILITY -> "No grant allows this, so try the handler by hand";
            };
        }
        if (doubt instanceof Doubt.NotFound notFound) {
            return "Add a step that installs " + notFound.program();
        }
        return switch (doubt.about().orElseThrow().handler().type()) {
            case COMMAND -> "Run it in the sandbox, with what it needs";
            case HTTP -> "Grant it: --allow-network";
            case PROMPT, AGENT -> "Ask a model with --model-program, or review it and accept it";
            case MCP_TOOL -> REVIEW;
        };
    }

    private Differing subject() {
        Handler handler = pair.handler();
        List<String> names = parts.keySet().stream()
                .map(part -> part.equals(HandlerPair.ENTRY) ? "its entry" : part)
                .toList();
        String how = pair.older().isEmpty()
                ? "is new"
                : pair.current().isEmpty()
                        ? "is gone or switched off"
                        : "differs in " + Words.brief(String.join(", ", names), 200);
        Optional<Path> script = pair.loaded().stream()
                .filter(file -> !parts.containsKey(HandlerPair.ENTRY) && parts.containsKey(files.name(file)))
                .findFirst();
        return new Differing(
                handler.title() + " on " + handler.firesOn(),
                how,
                script.orElse(handler.source().file()),
                script.isPresent() || pair.current().isEmpty() ? 1 : handler.line(),
                parts);
    }
}
