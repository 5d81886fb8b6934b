package dev.hookstudio.replay.gate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Footprint;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import dev.hookstudio.replay.diff.FileDiff;
import dev.hookstudio.replay.diff.HandlerPair;
import dev.hookstudio.replay.diff.VersionDiff;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one handler did with one event in each version. A run is null if that version did not get the event. */
record PairRuns(
        HandlerPair pair,
        @Nullable HandlerRun before,
        @Nullable HandlerRun after) {
    /** What a run decided, its words aside. */
    private record Decided(
            Decision decision,
            boolean halts,
            boolean objects,
            @Nullable JsonNode input) {
        static final Decided NOTHING = new Decided(Decision.NONE, false, false, null);

        static Decided by(@Nullable HandlerRun run) {
            Reply reply = run == null ? null : run.reply();
            return reply == null
                    ? NOTHING
                    : new Decided(
                            reply.decision(),
                            reply.halts(),
                            reply.result() == Reply.Result.BLOCKING,
                            reply.updatedInput());
        }
    }

    /** One for each handler that got the event in either version. */
    static Collection<PairRuns> of(VersionDiff diff, Trace before, Trace after) {
        Map<HandlerPair, PairRuns> all = new LinkedHashMap<>();
        chosen(before).forEach(run -> {
            HandlerPair pair = diff.pairOf(run.handler());
            all.put(pair, new PairRuns(pair, run, null));
        });
        chosen(after).forEach(run -> {
            HandlerPair pair = diff.pairOf(run.handler());
            all.merge(pair, new PairRuns(pair, null, run), (older, now) -> new PairRuns(pair, older.before, run));
        });
        return all.values();
    }

    Stream<HandlerRun> runs() {
        return Stream.of(before, after).filter(Objects::nonNull);
    }

    boolean olderDecided() {
        return !Decided.by(before).equals(Decided.NOTHING);
    }

    boolean answeredAlike() {
        return Decided.by(before).equals(Decided.by(after));
    }

    /** Whether the handler or something that it loaded differs. */
    boolean handlerDiffers() {
        return !pair.differences().isEmpty() || !pair.differencesAmong(opened()).isEmpty();
    }

    List<Path> opened() {
        return paths(footprint -> Stream.concat(footprint.programs().stream(), footprint.read().stream()));
    }

    /** The paths that it opened or looked for. */
    List<Path> touched() {
        return paths(footprint -> Stream.of(footprint.programs(), footprint.read(), footprint.lookedFor())
                .flatMap(List::stream));
    }

    /**
     * Whether both versions ran, and only the state of the checkout or some prose can have set them apart. That is no
     * difference in the hooks.
     */
    boolean goesByCheckout(FileDiff files) {
        List<Path> touched = touched();
        List<Path> code = touched.stream().filter(file -> !files.isProse(file)).toList();
        return before != null
                && after != null
                && (readsIndex()
                        || (files.among(code).isEmpty() && !files.among(touched).isEmpty()));
    }

    private boolean readsIndex() {
        return opened().stream().anyMatch(file -> file.toString().matches(".*/\\.git/(.*/)?index"));
    }

    private List<Path> paths(Function<Footprint, Stream<String>> part) {
        return runs().flatMap(
                        run -> Optional.ofNullable(run.execution())
                                .map(Execution::evidence)
                                .map(Execution.Evidence::footprint)
                                .stream())
                .flatMap(part)
                .distinct()
                .map(path -> Path.of(path).normalize())
                .toList();
    }

    private static Stream<HandlerRun> chosen(Trace trace) {
        return trace.allRuns().stream().filter(HandlerRun::isChosen);
    }
}
