package dev.hookstudio.replay;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.text.Json;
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

    public Replay replay() {
        return Replay.of(project.load()).running(new Replay.RunSettings(TestProject.runners(), CannedAnswers.NONE, 2));
    }

    List<ReplayStep> steps(HookEvent... events) throws InterruptedException {
        return replay().steps(Recording.of(log(events)));
    }
}
