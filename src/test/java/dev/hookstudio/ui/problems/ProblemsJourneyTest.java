package dev.hookstudio.ui.problems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.ui.Journey;
import org.junit.jupiter.api.Test;

class ProblemsJourneyTest extends Journey {
    @Test
    void aFixIsPreviewedAppliedAndUndoneInOneStep() {
        project.write(
                TestProject.SETTINGS,
                "{\"hooks\": {\"preToolUse\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"exit 0\"}]}]}}\n");
        openProject();
        click("#problems");
        waitForText("+{\"hooks\": {\"PreToolUse\"");
        click("#apply-fix");
        waitForText("No problems found");
        click("#undo");
        waitForText("Problems 1");
        assertThat(studio().drafts().all()).isEmpty();
    }
}
