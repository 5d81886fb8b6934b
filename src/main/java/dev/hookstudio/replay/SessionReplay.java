package dev.hookstudio.replay;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.HooksVersion;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.reuse.ResultReuse;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One recorded session as it is replayed: its turns, and a sandbox for each version. */
final class SessionReplay implements AutoCloseable {
    private static final int PROMPT_CHARS = 200;

    private final Replay replay;
    private final ResultReuse.SessionReuse reuse;
    private final SessionFiles files;
    private final VersionSession current;
    private final @Nullable VersionSession older;
    private final PreventedEvents preventedEvents = new PreventedEvents();
    private final List<String> pendingAsyncOutput = new ArrayList<>();
    private int turn;
    private String prompt = "";
    private boolean betweenTurns = true;

    SessionReplay(Replay replay, ResultReuse reuse) {
        this.replay = replay;
        this.reuse = reuse.newSession();
        this.files = new SessionFiles(replay.config().places());
        this.current = new VersionSession(replay.current);
        this.older = replay.older == null ? null : new VersionSession(replay.older);
    }

    ReplayStep play(int number, RecordedEvent recorded) throws InterruptedException {
        var prepared =
                replay.matchOnly() ? new SessionFiles.PreparedEvent(recorded, List.of()) : files.prepare(recorded);
        RecordedEvent entry = prepared.entry();
        HookEvent event = entry.event();
        List<String> delivered = !entry.midTurn() && startsTurn(event) ? nextTurn(event) : List.of();
        if (event.name().equals("Stop")) {
            betweenTurns = !entry.wasBlockedByHook();
        }
        ReplayStep.Run before = older == null ? null : older.play(number, prepared, null);
        ReplayStep.Run after = current.play(number, prepared, before == null ? null : before.trace());
        pendingAsyncOutput.addAll(after.trace().later());
        return new ReplayStep(
                number,
                entry,
                turn,
                prompt,
                after,
                before,
                change(entry, before, after),
                preventedEvents.isPrevented(after.trace(), entry.midTurn()),
                delivered);
    }

    private Change change(RecordedEvent entry, ReplayStep.@Nullable Run before, ReplayStep.Run after)
            throws InterruptedException {
        if (replay.olderSide != null && before != null) {
            return replay.olderSide.judge().between(before, after);
        }
        if (replay.recorded == null) {
            return Change.NOT_COMPARED;
        }
        Change change = Change.since(entry.recorded(), after.trace());
        return change.isSure() && replay.recorded.mayExplain(entry, after.trace()) ? Change.UNKNOWN : change;
    }

    @Override
    public void close() {
        current.close();
        if (older != null) {
            older.close();
        }
    }

    /** Some recordings hold no prompts. There a turn begins with the first work after a Stop. */
    private boolean startsTurn(HookEvent event) {
        return event.name().equals("UserPromptSubmit")
                || (betweenTurns
                        && prompt.isEmpty()
                        && event.agentType().isEmpty()
                        && (event.name().equals("PreToolUse") || event.name().equals("Stop")));
    }

    private List<String> nextTurn(HookEvent event) {
        turn++;
        prompt = Words.brief(event.text("prompt"), PROMPT_CHARS);
        betweenTurns = false;
        preventedEvents.nextTurn();
        List<String> delivered = List.copyOf(pendingAsyncOutput);
        pendingAsyncOutput.clear();
        return delivered;
    }

    /** Replays the session against one version. */
    private final class VersionSession {
        private final HooksVersion version;
        private Session session = Session.NEW;
        private @Nullable HandlerRunner runner;

        VersionSession(HooksVersion version) {
            this.version = version;
        }

        ReplayStep.Run play(int number, SessionFiles.PreparedEvent prepared, @Nullable Trace olderTrace)
                throws InterruptedException {
            var reused = new AtomicInteger();
            HandlerRunner handlers = runner();
            handlers.show(prepared.excerpts());
            if (!replay.matchOnly()) {
                handlers = reuse.runner(handlers, version.config(), number, olderTrace, reused::incrementAndGet);
            }
            Trace trace = version.dispatch(prepared.entry().event(), session, handlers);
            var run = new ReplayStep.Run(trace, session, reused.get());
            session = session.after(trace, prepared.entry().midTurn());
            return run;
        }

        void close() {
            if (runner != null) {
                runner.close();
            }
        }

        private HandlerRunner runner() {
            Replay.RunSettings running = replay.running;
            if (running == null) {
                return HandlerRunner.MATCH_ONLY;
            }
            if (runner == null) {
                runner = running.runners()
                        .open(new HandlerRunner.Stage(
                                version.config().effective(),
                                version.config().view().overlay(),
                                running.answers(),
                                true));
            }
            return runner;
        }
    }
}
