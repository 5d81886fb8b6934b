package dev.hookstudio.corpus;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.corpus.StandInProof.ProvenEvent;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.recording.corpus.Corpus;
import dev.hookstudio.recording.corpus.PortableEvents;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.git.TrackedFiles;
import dev.hookstudio.share.Harmless;
import dev.hookstudio.share.MaskedEvent;
import dev.hookstudio.text.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Works out a {@link CorpusUpdate}. It proves several events at once, and takes the results in the recording's order. */
public final class CorpusBuilder implements AutoCloseable {
    /** A hook that takes this long, such as one that runs the tests, is not run for every event of a month. */
    private static final long SLOW_MILLIS = 2000;

    /** Hears of the work as it goes on. */
    public interface BuildListener {
        BuildListener NONE = new BuildListener() {};

        default void tried(int events) {}

        default void skipped(UnreadableRecord record) {}
    }

    private record PendingEvent(RecordedEvent entry, ObjectNode plain, Future<Optional<ProvenEvent>> proven) {}

    private final Configuration config;
    private final BuildListener listener;
    private final Harmless harmless;
    private final PortableEvents portable;
    private final RepositoryHooks hooks;
    private final StandInProof proof;
    private final EventShapes shapes;
    private final int jobs;
    private final ExecutorService threads;
    private final Deque<PendingEvent> pending = new ArrayDeque<>();
    private final Set<UUID> seen = new HashSet<>();
    private final Set<ObjectNode> slow = new HashSet<>();
    private final List<RecordedEvent> leftOut = new ArrayList<>();
    private final Corpus corpus;
    private int tried;
    private int unproven;
    private int untried;
    private int tooLarge;
    private int unreadable;

    private CorpusBuilder(Configuration config, Replay.RunSettings running, BuildListener listener)
            throws InterruptedException {
        this.config = config;
        this.listener = listener;
        this.corpus = Corpus.empty(Corpus.fileOf(config.places()));
        this.harmless = Harmless.inEvents(
                List.of(config), TrackedFiles.in(config.places().project()));
        this.portable = new PortableEvents(config.places());
        this.hooks = new RepositoryHooks(config, running.runners(), running.answers());
        this.proof = new StandInProof(hooks);
        this.shapes = new EventShapes(harmless, hooks.spelled());
        this.jobs = running.runners().isIsolated() ? running.jobs() : 1;
        this.threads = Executors.newFixedThreadPool(jobs);
    }

    /**
     * Runs hooks, and writes nothing. An interrupt cancels it.
     *
     * @param before the text of the project's corpus; empty if it has none
     */
    public static CorpusUpdate build(
            Configuration config,
            String before,
            Recording recording,
            Replay.RunSettings running,
            BuildListener listener)
            throws InterruptedException {
        Corpus existing = Corpus.parse(Corpus.fileOf(config.places()), before);
        try (var builder = new CorpusBuilder(config, running, listener)) {
            builder.takeOver(existing);
            builder.read(recording);
            return builder.result(before, existing);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        hooks.close();
    }

    /** Lines of this version stay as they are. Those of an older one may hold private text, like any recording. */
    private void takeOver(Corpus existing) throws InterruptedException {
        for (Corpus.CorpusLine line : existing.lines()) {
            if (existing.isOutdated()) {
                add(portable.restored(line.json(), existing.file(), line.number()));
            } else {
                corpus.add(line.json());
                shapes.addIfRare(line.json(), proof.answer(line.json()));
            }
        }
    }

    private void read(Recording recording) throws InterruptedException {
        recording.readRelocated(config.places(), new Recording.EventSink() {
            @Override
            public void accept(RecordedEvent entry) throws InterruptedException {
                add(entry);
            }

            @Override
            public void skipped(UnreadableRecord record) {
                unreadable++;
                listener.skipped(record);
            }
        });
        while (!pending.isEmpty()) {
            finish(pending.remove());
        }
    }

    private void add(RecordedEvent entry) throws InterruptedException {
        if (Catalogue.find(entry.event().name()).filter(this::isTaken).isEmpty()) {
            return;
        }
        ObjectNode real = portable.of(entry.event());
        if (!seen.add(UUID.nameUUIDFromBytes(Json.bytes(real)))) {
            return;
        }
        var masked = new MaskedEvent(real, harmless);
        ObjectNode plain = masked.withStandIns();
        if (slow.contains(plain) && !entry.wasBlockedByHook()) {
            untried++;
            return;
        }
        pending.add(new PendingEvent(entry, plain, threads.submit(() -> proof.of(real, masked))));
        if (pending.size() > 2 * jobs) {
            finish(pending.remove());
        }
    }

    /** After a call a hook can only give feedback, so those events are of use only to a project that has such a hook. */
    private boolean isTaken(EventSpec spec) {
        return spec.canBlock()
                || (spec.block() == EventSpec.BlockEffect.FEEDBACK
                        && !config.effective().on(spec.name()).isEmpty());
    }

    private void finish(PendingEvent event) throws InterruptedException {
        Optional<ProvenEvent> proven = await(event.proven());
        listener.tried(++tried);
        if (proven.isEmpty()) {
            leftOut.add(event.entry());
            return;
        }
        ObjectNode json = proven.get().json();
        HookAnswer answer = proven.get().answer();
        if (answer.millis() > SLOW_MILLIS) {
            slow.add(event.plain());
        }
        boolean noFeedback =
                !answer.reached() || (answer.certain() && answer.effects().isEmpty());
        if (corpus.has(json) || (!Catalogue.get(new HookEvent(json).name()).canBlock() && noFeedback)) {
            return;
        }
        if (Json.compact(json).length() > Corpus.MAX_LINE_CHARS) {
            tooLarge++;
        } else if (shapes.addIfRare(json, answer)) {
            corpus.add(json);
            unproven += answer.certain() ? 0 : 1;
        }
    }

    private static <T> T await(Future<T> result) throws InterruptedException {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    private CorpusUpdate result(String before, Corpus existing) {
        List<String> added = corpus.lines().stream()
                .filter(line -> existing.isOutdated() || !existing.has(line.json()))
                .map(line -> Json.compact(line.json()))
                .toList();
        String after = added.isEmpty() && !existing.isOutdated()
                ? before
                : before.contains("\r\n") ? corpus.text().replace("\n", "\r\n") : corpus.text();
        List<String> places = leftOut.stream()
                .map(entry -> config.places().show(entry.file().toAbsolutePath()) + ":" + entry.line() + ": "
                        + entry.event().title())
                .toList();
        return new CorpusUpdate(
                corpus.file(),
                before,
                after,
                added,
                corpus.lines().size(),
                existing.isOutdated() ? existing.lines().size() : 0,
                new CorpusUpdate.CorpusGaps(places, unproven, untried, tooLarge, unreadable));
    }
}
