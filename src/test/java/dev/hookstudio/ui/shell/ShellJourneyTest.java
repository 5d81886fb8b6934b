package dev.hookstudio.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.config.draft.DraftJournal;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.model.Layer;
import dev.hookstudio.ui.Journey;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ShellJourneyTest extends Journey {
    @Test
    void theTourMovesOnAsTheUserDoesEachStep() {
        openWelcome();
        click("#take-the-tour");
        click("#pretooluse-project-guard-sh");
        waitForText("TOUR 2 OF 9");
        click("#lifecycle");
        click("#bench");
        click("#run");
        waitForText("TOUR 4 OF 9");
        fill("#call", "git push -f");
        click("#run");
        waitForText("TOUR 5 OF 9");
        fill("#call", "npm publish");
        click("#run");
        waitForText("TOUR 6 OF 9");
        click("#problems");
        click("#apply-fix");
        waitForText("TOUR 7 OF 9");
        click("#replay");
        waitForText("Nothing was run.");
        click("#run-replay");
        waitFor(() -> studio().work().status().get().isEmpty());
        push(KeyCode.F8);
        waitForText("TOUR 8 OF 9");
        click("#add-a-protection");
        fill("#what-to-protect", "kubectl delete");
        click("#add-as-a-draft");
        waitForText("TOUR 9 OF 9");
        click("#skip-the-tour");
        assertThat(visibleText()).doesNotContain("TOUR");
    }

    @Test
    void thePaletteLandsOnTheHandlersCard() {
        project.hook("Stop", "gate.sh");
        openProject();
        push(KeyCode.CONTROL, KeyCode.K).write("stop gate").push(KeyCode.ENTER);
        waitForText("Project › Stop › gate.sh");
        assertThat(lookup("#stop-project-gate-sh").query().isFocused()).isTrue();
    }

    @Test
    void undoTakesBackANewRuleAndStaysWhereItIsAsSaveChanges() {
        openProject();
        double before = lookup("#undo").query().localToScene(0, 0).getX();
        push(KeyCode.CONTROL, KeyCode.K).write("add rule deny").push(KeyCode.ENTER);
        waitForText("Save 1 file");
        assertThat(lookup("#undo").query().localToScene(0, 0).getX()).isEqualTo(before);
        push(KeyCode.CONTROL, KeyCode.Z);
        waitForText("Saved");
    }

    @Test
    void aGrantIsKeptInThePreferencesAndNotInTheProject() {
        openProject();
        click("#sandbox-state");
        click("#allow-the-network");
        click("#apply");
        waitForText("Sandbox: network");
        assertThat(new Preferences(project.studioHome())
                        .grants(project.places().project())
                        .network())
                .isTrue();
        assertThat(project.places().project()).isEmptyDirectory();
    }

    @Test
    void draftsFromACrashedRunAreBack() {
        new DraftJournal(project.studioHome(), project.places().project())
                .write(List.of(new Draft(project.places().settings(Layer.LOCAL), null, "{}", false)));
        openProject();
        waitForText("Save 1 file");
    }
}
