package dev.hookstudio.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.config.draft.Parking;
import dev.hookstudio.model.Layer;
import dev.hookstudio.ui.Journey;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class SavingJourneyTest extends Journey {
    private static final String TIED = "also drops your changes to .hook-studio/parked.json";

    private void openAndSwitchOff() {
        project.hook("Stop", "exit 0");
        openProject();
        var parking = new Parking(project.places(), project.studioHome());
        interact(() -> studio().edit(
                        step -> parking.park(step, studio().config().handlers().get(0))));
    }

    @Test
    void discardNamesAndDropsTheOtherHalfOfAStep() {
        openAndSwitchOff();
        click("#save");
        waitForText(TIED);
        click("#discard");
        waitFor(() -> studio().drafts().all().isEmpty());
    }

    @Test
    void takingTheDisksSideNamesAndDropsTheOtherHalfOfAStep() {
        openAndSwitchOff();
        project.hook("Stop", "exit 2");
        click("#compare");
        waitForText(TIED);
        click("#take-the-file-on-disk");
        waitFor(() -> studio().drafts().all().isEmpty()
                && studio().config().handlers().size() == 1);
    }

    @Test
    void aNewLocalFileIsSavedWithItsLineInGitignoreAndABackupComesBack() {
        Path settings = project.write(TestProject.SETTINGS, "{\"model\": \"old\"}\n");
        openProject();
        interact(() -> studio().edit(step -> {
            step.write(project.places().settings(Layer.LOCAL), "{}\n");
            step.write(settings, "{}\n");
        }));
        click("#save");
        click("#confirm-save");
        waitFor(() -> studio().drafts().all().isEmpty());
        assertThat(project.read("project/.gitignore")).isEqualTo(".claude/settings.local.json\n");
        push(KeyCode.CONTROL, KeyCode.K).write("backup").push(KeyCode.ENTER);
        waitForText("+{\"model\": \"old\"}");
        click("#restore-as-a-draft");
        waitFor(() -> studio().drafts().has(settings));
    }

    @Test
    void aHeldChangeIsAnnouncedAndCanBeTakenNow() {
        project.hook("Stop", "exit 0");
        openProject();
        interact(() -> studio().hold(
                        () -> new OutsideChanges.Hold(project.places().settings(Layer.PROJECT), text -> true), true));
        project.hook("Stop", "exit 2");
        waitForText("comes in when you leave the field");
        click("#take-it-now");
        waitFor(() -> studio().config().handlers().get(0).fields().toString().contains("exit 2"));
    }

    @Test
    void anExportGoesToANewPlaceButNeverOverSettings() {
        project.hook("Stop", "exit 0");
        openProject();
        Path settings = project.places().settings(Layer.PROJECT);
        var draft = new Draft(settings, null, "{\"hooks\": {}}", true);
        Path copy = project.root().resolve("deploy/settings.json");
        SaveDialog.export(project.places(), draft, copy);
        assertThat(copy).hasContent(draft.text()).isExecutable();
        assertThatThrownBy(() -> SaveDialog.export(project.places(), draft, settings))
                .hasMessageContaining("not overwritten");
    }
}
