package dev.hookstudio.replay;

import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.replay.compare.HooksVersion;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.gate.StepJudge;
import dev.hookstudio.replay.reuse.ResultReuse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plays a saved case, or a call that was made for a rule, on both versions as the bench would. */
record TrialReplay(StepJudge judge, Replay.@Nullable RunSettings running, ResultReuse reuse) {
    TrialReplay matchOnly() {
        return new TrialReplay(judge, null, reuse);
    }

    ReplayStep play(int number, Trial trial, Path file, String origin) throws InterruptedException {
        ResultReuse.SessionReuse session = reuse.newSession();
        ReplayStep.Run before = run(judge.older(), trial, session, null);
        ReplayStep.Run after = run(judge.current(), trial, session, before.trace());
        // Without a mode of its own, the event gets each version's default.
        var entry = new RecordedEvent(
                Trial.inMode(after.trace().event(), trial.event().mode()), file, 1, "", List.of());
        return new ReplayStep(number, entry, 0, origin, after, before, judge.between(before, after), false, List.of());
    }

    private ReplayStep.Run run(
            HooksVersion version, Trial trial, ResultReuse.SessionReuse session, @Nullable Trace older)
            throws InterruptedException {
        List<HandlerRunner> opened = new ArrayList<>();
        HandlerRunner.Factory runners = stage -> {
            if (running == null) {
                return HandlerRunner.MATCH_ONLY;
            }
            HandlerRunner real = running.runners().open(stage);
            opened.add(real);
            return invocation ->
                    session.runner(real, version.config(), 0, older, () -> {}).run(invocation);
        };
        try {
            return new ReplayStep.Run(
                    new Bench(version.config(), runners).run(trial), Session.withSkills(trial.skills()), 0);
        } finally {
            opened.forEach(HandlerRunner::close);
        }
    }
}
