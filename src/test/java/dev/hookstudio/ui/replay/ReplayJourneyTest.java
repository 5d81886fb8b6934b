package dev.hookstudio.ui.replay;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.recording.library.Recorder;
import dev.hookstudio.ui.Journey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class ReplayJourneyTest extends Journey {
    @Test
    void tighteningTheSamplesGuardShowsTheNewlyBlockedCommand() {
        openSample("security-guard");
        click("#replay");
        waitForText("Nothing was run.");
        Path guard = studio().places().project().resolve(".claude/hooks/command-protections.json");
        interact(() -> studio().edit(step -> step.write(
                guard,
                step.text(guard)
                        .orElseThrow()
                        .replaceFirst(
                                "\\[", "[{\"command\": \"npm publish\", \"message\": \"Releases go through CI.\"},"))));
        waitForText("The hooks have changed since.");
        click("#run-replay");
        // One is in the history, and the comparison made the other from the new protection.
        waitForText("2 newly blocked, 0 no longer blocked");
        fill("#filter-events", "is:changed");
        waitForText("2 of 50");
        click("npm publish");
        waitForText("Releases go through CI.");
        click("#before");
        waitForText("3 handlers had no objection");
        click("#insights");
        waitForText("Newly blocked: PreToolUse Bash npm publish (2)");
    }

    @Test
    void theTableHasTheFocusAndAFilterIsTypedWhileSnapshotsCome() {
        project.write(
                "project/.claude/logs/audit.log",
                "[10:00] Bash: {\"command\":\"ls\"}\n[10:01] Bash: {\"command\":\"npm publish\"}\n");
        openProject();
        push(KeyCode.CONTROL, KeyCode.DIGIT4);
        waitForText("4 of 4");
        type(KeyCode.DOWN);
        waitFor(() -> !visibleText().contains("No event selected"));
        fill("#filter-events", "publish");
        type(KeyCode.HOME);
        typeWithSnapshots("event:PreToolUse ");
        assertThat(lookup("#filter-events").queryAs(TextField.class).getText()).isEqualTo("event:PreToolUse publish");
        waitForText("1 of 4");
    }

    @Test
    void aLostBlockAmongFiveHandlersHasReadableOutputAndBecomesACaseThatExpectsTheBlock() {
        String settings = Stream.of("echo a", "echo b", "echo c", "echo d", "./guard.sh")
                .map(command -> "{\"type\": \"command\", \"command\": \"" + command + "\"}")
                .collect(joining(",\n", "{\"hooks\": {\"PreToolUse\": [{\"hooks\": [\n", "]}]}}\n"));
        project.write(TestProject.SETTINGS, settings);
        Path guard = project.write("project/guard.sh", "#!/bin/sh\nexit 2\n");
        project.write("project/.claude/logs/audit.log", "[10:00] Bash: {\"command\":\"ls\"}\n");
        openProject();
        click("#replay");
        waitForText("Nothing was run.");
        interact(() -> studio().edit(step -> step.write(guard, "#!/bin/sh\necho fine\n")));
        click("#run-replay");
        waitForText("1 no longer blocked");
        type(KeyCode.F8);
        waitForText("was guard.sh");
        assertThat(studio().selection().handler().get().name()).isEqualTo("guard.sh");
        assertThat(lookup("#stdout-text").queryAs(CodeArea.class).getHeight()).isGreaterThan(100);
        click("#keep-as-a-case");
        clickOn("Expect the old result: denied");
        click("#keep");
        waitForText("Saved .hook-studio/cases/blocks-ls.json");
        assertThat(project.read("project/.hook-studio/cases/blocks-ls.json")).contains("\"outcome\": \"denied\"");
    }

    @Test
    void whatWasNotComparedIsSaidAndChangedTextIsShownApart() {
        project.hook("PreToolUse", "./note.sh");
        String script = "#!/bin/sh\necho '{\"systemMessage\": \"%s\"}'\n";
        Path note = project.write("project/note.sh", script.formatted("Mind the step"));
        project.write("project/.claude/logs/audit.log", "[10:00] Bash: {\"command\":\"ls\"}\ntorn\n");
        openProject();
        click("#replay");
        waitForText("Nothing was run.");
        interact(() -> studio().edit(step -> step.write(note, script.formatted("Mind the gap"))));
        click("#run-replay");
        waitForText("Not compared: 1 unreadable record.");
        waitForText("Not counted as a change: 1 with other text.");
        click("#differences");
        waitForText("1 of 2");
        click("runs, other text");
        waitForText("Before: Mind the step");
        waitForText("Now: Mind the gap");
    }

    @Test
    void aTranscriptOpensOnWhatWasRecordedAndSaysWhoDeniedACall() throws IOException {
        Path transcript = Path.of(
                "src/test/resources/conformance/recordings/bug-fix/transcript/66cb8c59-911b-456e-a397-2587f9a5f1d1.jsonl");
        project.write("project/.claude/logs/session.jsonl", Files.readString(transcript));
        openProject();
        click("#replay");
        waitForText("as recorded: 2 denied");
        fill("#filter-events", "outcome:denied");
        waitForText("2 of ");
        click("denied by G.sh");
        waitForText("Force pushes go through review.");
        click("#insights");
        waitForText("Denied by G.sh (1)");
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
        waitForText("2 events, 0 denied.");
        click("#run-replay");
        waitForText("1 unchanged result reused.");
        click("#run-in-full");
        waitFor(() ->
                visibleText().contains("2 events, 0 denied.") && !visibleText().contains("reused"));
    }

    @Test
    void aProjectWithoutRecordingsIsOfferedTheRecorder() {
        openProject();
        click("#replay");
        click("#install-the-recorder");
        waitFor(() -> ProjectRecordings.isRecording(studio().config()));
        assertThat(project.read("project/.claude/settings.local.json")).contains(Recorder.SCRIPT);
    }
}
