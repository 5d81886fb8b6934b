package dev.hookstudio.corpus;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.Repository;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.Dispatcher;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Source;
import dev.hookstudio.recording.corpus.PortableEvents;
import dev.hookstudio.replay.git.TrackedFiles;
import dev.hookstudio.share.SpelledWords;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The hooks and rules that every clone has, ready to answer events as they would there. Any thread may ask. */
final class RepositoryHooks implements AutoCloseable {
    /** It is empty, since the corpus holds none. */
    private static final Path TRANSCRIPT = HandlerRunner.Stage.EXTRAS.resolve("transcript.jsonl");

    private final Path root;
    private final Set<String> tracked;
    private final List<String> ignored;
    private final Configuration config;
    private final SpelledWords spelled;
    private final PortableEvents portable;
    private final Dispatcher dispatcher;
    private final HandlerRunner runner;

    RepositoryHooks(Configuration everything, HandlerRunner.Factory runners, CannedAnswers answers)
            throws InterruptedException {
        this.root = Repository.rootOf(everything.places().project());
        this.tracked = TrackedFiles.in(root);
        this.ignored = TrackedFiles.ignoredIn(root);
        this.config = everything.without(this::isOutsideRepository);
        this.spelled = SpelledWords.of(config, file -> file.startsWith(root) && !isIgnored(file));
        this.portable = new PortableEvents(config.places());
        this.dispatcher = new Dispatcher(config.effective(), new RealPaths());
        Overlay files = everything.view().overlay().with(Map.of(TRANSCRIPT, Overlay.Content.of("", false)));
        // Each run gets fresh files, so that an answer does not depend on the runs before it.
        this.runner = runners.open(new HandlerRunner.Stage(config.effective(), files, answers, false));
    }

    HookAnswer answer(ObjectNode event) throws InterruptedException {
        HookEvent input = portable.restored(event, root, 0).event().with("transcript_path", TRANSCRIPT.toString());
        if (!new File(input.cwd()).isDirectory()) {
            input = input.with("cwd", config.places().project().toString());
        }
        return HookAnswer.of(dispatcher.dispatch(input, Session.NEW, this::runIfItCanDecide));
    }

    /** What the hooks and rules spell. */
    SpelledWords spelled() {
        return spelled;
    }

    /** The same, with the lists that the hooks read for an answer, if those are the team's. */
    SpelledWords spelled(HookAnswer answer) {
        return spelled.and(answer.read().stream().filter(this::isShared).toList());
    }

    @Override
    public void close() {
        runner.close();
    }

    private Execution runIfItCanDecide(Invocation invocation) throws InterruptedException {
        return (invocation.handler().isAsync() ? HandlerRunner.MATCH_ONLY : runner).run(invocation);
    }

    private boolean isOutsideRepository(Source source) {
        return switch (source.layer()) {
            case MANAGED, LOCAL, USER -> true;
            case PROJECT -> false;
            case PLUGIN, AGENT, SKILL -> !source.file().startsWith(root);
        };
    }

    /** A file beside the hooks may be new, and is about to be committed with them. */
    private boolean isShared(Path file) {
        if (!file.startsWith(root)) {
            return false;
        }
        String name = nameOf(file);
        return tracked.contains(name) || name.matches("(.*/)?\\.claude/(?!logs/|worktrees/|.*\\.local\\b).*");
    }

    private boolean isIgnored(Path file) {
        String name = nameOf(file);
        return ignored.stream().anyMatch(path -> path.endsWith("/") ? name.startsWith(path) : name.equals(path));
    }

    private String nameOf(Path file) {
        return root.relativize(file).toString().replace(File.separatorChar, '/');
    }
}
