package dev.hookstudio.ui.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.recording.Recorder;
import dev.hookstudio.replay.Recordings;
import dev.hookstudio.ui.Journey;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ReplayJourneyTest extends Journey {
    @Test
    void tighteningTheSamplesGuardShowsTheNewlyBlockedCommand() {
        openSample("security-guard");
        click("#replay");
        waitForText("Nothing was run.");
        Path guard = studio().places().project().resolve(".claude/hooks/guard.sh");
        interact(() -> studio().edit(step -> step.write(
                guard,
                step.text(guard)
                        .orElseThrow()
                        .replace("\nexit 0", "\ndeny 'npm publish' 'Releases go through CI.'\nexit 0"))));
        waitForText("The hooks have changed since.");
        click("#run-replay");
        waitForText("1 newly blocked, 0 no longer blocked");
        fill("#filter-events", "is:changed");
        waitForText("1 of 41");
        click("npm publish");
        waitForText("Releases go through CI.");
        click("#before");
        waitForText("No decision from 2 handlers");
        click("#insights");
        waitForText("Newly blocked: PreToolUse Bash npm publish (1)");
    }

    @Test
    void aRowGoesToTheBenchWithItsSecretsMasked() {
        project.hook("PreToolUse", "exit 2");
        project.write(
                "project/.claude/logs/audit.log", "[10:00] Bash: {\"command\":\"deploy --token abcd1234\"}\ntorn\n");
        openProject();
        click("#replay");
        waitForText("1 bad line");
        click("#run-replay");
        waitForText("would not have happened");
        push(KeyCode.F8);
        click("#open-in-bench");
        waitForText("deploy --token [masked]");
    }

    @Test
    void aSecondRunSaysWhatItReusedAndOffersAFullOne() {
        project.hook("PreToolUse", "true");
        project.write("project/.claude/logs/audit.log", "[10:00] Bash: {\"command\":\"ls\"}\n");
        openProject();
        click("#replay");
        waitForText("Nothing was run.");
        click("#run-replay");
        waitForText("2 events, 0 blocked.");
        click("#run-replay");
        waitForText("1 unchanged result reused.");
        click("#run-in-full");
        waitFor(() ->
                visibleText().contains("2 events, 0 blocked.") && !visibleText().contains("reused"));
    }

    @Test
    void aProjectWithoutRecordingsIsOfferedTheRecorder() {
        openProject();
        click("#replay");
        click("#install-the-recorder");
        waitFor(() -> Recordings.isRecording(studio().config()));
        assertThat(project.read("project/.claude/settings.local.json")).contains(Recorder.SCRIPT);
    }
}
