package dev.hookstudio.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.inspect.Inspection;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.Journey;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.testfx.matcher.control.LabeledMatchers;

class DoubtsJourneyTest extends Journey {
    @BeforeEach
    void guardByAListInTheHomeFolder() {
        project.write("home/.team/deny", "ls\n");
        project.hook("PreToolUse", "if grep -q ls ~/.team/deny; then exit 2; fi");
    }

    @Test
    void oneClickInTheBenchGrantsAPathAndRunsAgain() {
        openProject();
        click("#bench");
        click("#run");
        waitForText("Every handler could then read ~/.team/deny.");
        click("#grant-the-path");
        waitForText("Denied by");
        click("#details");
        waitForText("Reads\n  ~/.team/deny");
        assertThat(visibleText()).contains("1 more path").doesNotContain("Incomplete");
    }

    @Test
    void aReplayGroupsItsDoubtsAndOneClickSettlesThem() {
        Path log =
                project.write("log.jsonl", (Json.compact(TestProject.bash("ls").input()) + "\n").repeat(3));
        openProject();
        interact(() -> shell.context().orElseThrow().navigator().openRecording(log));
        waitForText("Nothing was run.");
        push(KeyCode.CONTROL, KeyCode.ENTER);
        click("#doubts");
        waitForText("(3 events)");
        click(".insights #grant-the-path");
        waitForText("3 events, 3 denied.");
    }

    @Test
    void layersTellsWhatAFileDoes() {
        openProject();
        click("#inspect");
        waitForText("(1 handler)");
        clickOn(LabeledMatchers.hasText(".claude/settings.json (1 handler)"));
        waitForText(Inspection.CAVEAT);
        assertThat(visibleText()).contains("grep", "Did not get", "~/.team/deny");
    }
}
