package dev.hookstudio.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes small recordings, and replays them. */
public record Sessions(TestProject project) {
    static final String GUARD = "project/.claude/hooks/guard.sh";

    public static HookEvent event(String name) {
        return new HookEvent(Json.object().put("hook_event_name", name));
    }

    public static HookEvent prompt(String text) {
        return event("UserPromptSubmit").with("prompt", text);
    }

    public static HookEvent call(String session, String command) {
        return TestProject.bash(command).with("session_id", session);
    }

    public Path log(HookEvent... events) {
        return project.write(
                "log.jsonl",
                Stream.of(events)
                        .map(event -> Json.compact(event.input()) + "\n")
                        .collect(joining()));
    }

    /** Gives the project a guard that blocks what a pattern finds. */
    void guard(String pattern) {
        project.write(GUARD, "#!/bin/sh\ngrep -qE -- '" + pattern + "' && exit 2\nexit 0\n");
        project.hook("PreToolUse", "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh");
    }

    /** Runs a script in the project's folder, with the words of scene.sh. */
    public void shell(String commands) throws Exception {
        Process process = new ProcessBuilder("bash", "-c", Resources.text(Sessions.class, "scene.sh") + commands)
                .directory(project.places().project().toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
    }

    public Replay replay() {
        return Replay.of(project.load()).running(new Replay.RunSettings(TestProject.runners(), CannedAnswers.NONE, 2));
    }

    List<ReplayStep> steps(HookEvent... events) throws InterruptedException {
        return replay().steps(Recording.of(log(events)));
    }
}
