package dev.hookstudio.replay;

import static dev.hookstudio.TestProject.bash;
import static dev.hookstudio.replay.Sessions.call;
import static dev.hookstudio.replay.Sessions.event;
import static dev.hookstudio.replay.Sessions.prompt;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.TraceDigest;
import dev.hookstudio.replay.insights.Insights;
import dev.hookstudio.replay.insights.Timings;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private final TestProject project;
    private final Sessions sessions;

    ReplayTest(@TempDir Path root) {
        project = new TestProject(root);
        sessions = new Sessions(project);
    }

    @Test
    @Tag("sandbox")
    void filesCarryOverWithinASessionAndNowhereElse() throws InterruptedException {
        project.hook("PreToolUse", "echo x >>count; wc -l <count");
        List<ReplayStep> steps = sessions.steps(
                call("a", "touch made"), call("b", "ls"), call("a", "ls"), call("b", "ls"), call("a", "ls"));
        assertThat(steps)
                .extracting(step -> step.number() + ":" + stdout(step))
                .containsExactly("1:1", "2:1", "3:2", "4:2", "5:3");
        assertThat(project.places().project().toFile().list()).containsExactly(".claude");
    }

    @Test
    @Tag("sandbox")
    void aChangedFileIsListedWithItsWriterAndNotWithTheHandlerThatEndsFirst() throws InterruptedException {
        project.write(TestProject.SETTINGS, """
                {"hooks": {"PreToolUse": [{"hooks": [
                  {"type": "command", "timeout": 30,
                   "command": "until [ -e slow.log ]; do sleep 0.05; done; echo x >quick.log"},
                  {"type": "command", "timeout": 30,
                   "command": "echo x >slow.log; until [ -e quick.log ]; do sleep 0.05; done; sleep 0.3"}]}]}}
                """);

        assertThat(sessions.steps(call("a", "ls")).get(0).trace().chosen())
                .extracting(run -> run.execution().evidence().changes().stream()
                        .map(change -> change.path())
                        .toList())
                .containsExactly(List.of("quick.log"), List.of("slow.log"));
    }

    @Test
    void matchOnlyChoosesHandlersAndDecidesNothing() throws InterruptedException {
        sessions.guard("ls");
        ReplayStep step = Replay.of(project.load())
                .steps(Recording.of(sessions.log(bash("ls"))))
                .get(0);
        assertThat(step.trace().chosen()).extracting(HandlerRun::status).containsExactly(HandlerRun.Status.UNANSWERED);
        assertThat(TraceDigest.of(step.trace()).isUnknown()).isTrue();
    }

    @Test
    @Tag("sandbox")
    void aSkillsHooksAreActiveFromItsInvocationOn() throws InterruptedException {
        project.write("project/.claude/skills/ship/SKILL.md", """
                ---
                name: ship
                hooks:
                  PreToolUse:
                    - hooks:
                        - type: command
                          command: exit 2
                          once: true
                ---
                """);
        assertThat(sessions.steps(
                        bash("ls"), event("UserPromptExpansion").with("command_name", "ship"), bash("ls"), bash("ls")))
                .extracting(step -> Words.id(TraceDigest.of(step.trace()).hooks()))
                .containsExactly("none", "none", "block", "none");
    }

    @Test
    @Tag("sandbox")
    void backgroundOutputArrivesWithTheNextTurn() throws InterruptedException {
        project.handler(
                "PreToolUse",
                Json.object()
                        .put("type", "command")
                        .put("async", true)
                        .put(
                                "command",
                                "echo '{\"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\",\"additionalContext\":\"late\"}}'"));
        List<ReplayStep> steps = sessions.steps(prompt("one"), bash("ls"), event("Stop"), prompt("two"));
        assertThat(steps)
                .extracting(step -> step.turn() + " " + step.prompt() + step.delivered())
                .containsExactly("1 one[]", "1 one[]", "1 one[]", "2 two[late]");
    }

    @Test
    @Tag("sandbox")
    void whatABlockWouldHavePreventedIsMarked() throws InterruptedException {
        sessions.guard("rm -rf");
        HookEvent bad = bash("rm -rf build").with("tool_use_id", "1");
        HookEvent good = bash("ls").with("tool_use_id", "2");
        assertThat(sessions.steps(
                        bad,
                        good,
                        bad.with("hook_event_name", "PostToolUse"),
                        good.with("hook_event_name", "PostToolUse")))
                .extracting(ReplayStep::prevented)
                .containsExactly(false, false, true, false);
    }

    @Test
    @Tag("sandbox")
    void aDroppedPromptPreventsItsWholeTurn() throws InterruptedException {
        project.hook("UserPromptSubmit", "grep -q secret && exit 2; exit 0");
        assertThat(sessions.steps(prompt("a secret"), bash("ls"), event("Stop"), prompt("fine"), bash("ls")))
                .extracting(ReplayStep::prevented)
                .containsExactly(false, true, true, false, false);
    }

    @Test
    @Tag("sandbox")
    void handlersFindTheFolderAndTheTranscriptThatAnEventNames() throws InterruptedException {
        project.hook("PreToolUse", "test -f \"$(jq -r .transcript_path)\" && pwd");
        ReplayStep step = sessions.steps(
                        event("SessionStart").with("cwd", "/srv/shop"),
                        bash("ls").with("cwd", "/srv/shop/gone"))
                .get(1);
        assertThat(stdout(step)).isEqualTo(project.places().project().toString());
        assertThat(step.entry().reconstructed()).contains("cwd", "transcript_path");
    }

    @Test
    @Tag("sandbox")
    void aCancelEndsTheReplayAndItsWorkers() {
        project.hook("PreToolUse", "sleep 600");
        Recording recording = Recording.of(sessions.log(prompt("go"), bash("ls")));
        assertThatThrownBy(() -> sessions.replay()
                        .run(recording, step -> Thread.currentThread().interrupt()))
                .isInstanceOf(InterruptedException.class);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("replay"));
    }

    @Test
    @Tag("sandbox")
    void insightsNameFailingAndIdleHandlersAndUnguardedRisks() throws InterruptedException {
        project.write(
                TestProject.SETTINGS,
                "{'hooks':{'PreToolUse':[{'matcher':'Edit','hooks':[{'type':'command','command':'true'}]}],'Stop':[{'hooks':[{'type':'command','command':'exit 1'}]}]}}"
                        .replace('\'', '"'));
        Replay replay = sessions.replay();
        var summary = new ReplaySummary(replay);
        replay.run(
                Recording.of(sessions.log(
                        bash("cd a && git push -f"), bash("git push"), bash("echo 'rm -rf /'"), event("Stop"))),
                summary);
        Insights insights = summary.insights();
        assertThat(insights.commands())
                .containsExactly(new Insights.Count("git push", 2), new Insights.Count("echo", 1));
        assertThat(insights.unguarded())
                .extracting(Insights.Unguarded::risk)
                .containsExactly("overwrites remote history");
        assertThat(insights.fired()).singleElement().matches(Insights.HandlerStatistics::alwaysFailed);
        assertThat(insights.neverFired()).extracting(Handler::matcher).containsExactly("Edit");
        assertThat(insights.turnDelay().size()).isEqualTo(1);
    }

    @Test
    void percentilesGoByNearestRank() {
        var timings = new Timings();
        LongStream.rangeClosed(1, 20).forEach(timings::add);
        assertThat(timings).hasToString("median 10 ms, 95th percentile 19 ms");
    }

    private static String stdout(ReplayStep step) {
        return requireNonNull(step.trace().runs().get(0).execution()).stdout().strip();
    }
}
