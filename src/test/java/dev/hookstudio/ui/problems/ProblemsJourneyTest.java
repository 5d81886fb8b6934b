package dev.hookstudio.ui.problems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.ui.Journey;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("window")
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

    @Test
    void theKeyboardReachesTheListAndSnapshotsLeaveTheFilterAndTheSelectionAlone() {
        String group = "[{\"hooks\": [{\"type\": \"command\", \"command\": \"exit 0\"}]}]";
        project.write(
                TestProject.SETTINGS,
                "{\"hooks\": {\n\"preToolUse\": " + group + ",\n\"sessionStart\": " + group + "}}\n");
        openProject();
        push(KeyCode.CONTROL, KeyCode.DIGIT5).push(KeyCode.DOWN);
        waitForText("+\"SessionStart\"");
        push(KeyCode.CONTROL, KeyCode.F);
        typeWithSnapshots("settings");
        TextField filter = lookup("#filter").query();
        assertThat(filter.getText()).isEqualTo("settings");
        assertThat(filter.getScene().getFocusOwner()).isSameAs(filter);
        assertThat(lookup("#findings").queryListView().getSelectionModel().getSelectedIndex())
                .isEqualTo(1);
        push(KeyCode.F4);
        waitFor(() -> lookup("#findings").queryAll().isEmpty());
        waitForText("\"sessionStart\": [");
    }
}
