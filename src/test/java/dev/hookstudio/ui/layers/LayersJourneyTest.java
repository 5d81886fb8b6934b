package dev.hookstudio.ui.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.match.ScriptCall;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.ui.Journey;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class LayersJourneyTest extends Journey {
    private static final String CARD = "#pretooluse-project-guard-sh";
    private static final String SAVED =
            "\uFEFF{\r\n\t\"model\": \"x\",\r\n\t\"hooks\": {\"PreToolUse\": [{\"matcher\": \"Bash\", \"hooks\": [{\"type\": \"command\", \"command\": \"guard.sh\"}]}]}\r\n}\r\n";

    private void save() {
        push(KeyCode.CONTROL, KeyCode.S);
        click("#confirm-save");
        waitFor(() -> studio().drafts().all().isEmpty());
    }

    @Test
    void aTemplateIsAddedAsADraftAndSavedWithItsScript() {
        openProject();
        click("#add-your-first-hook");
        click("#add-as-a-draft");
        waitForText("Save 2 files");
        assertThat(project.places().settings(Layer.PROJECT)).doesNotExist();
        save();
        assertThat(ScriptCall.of(project.load().handlers().get(0), project.places())
                        .get(0)
                        .file())
                .isExecutable();
    }

    @Test
    void aCardIsDraggedToAnotherLayerAndUndone() {
        project.write(TestProject.SETTINGS, SAVED);
        openProject();
        drag(CARD).moveBy(-20, 0).dropTo("#PreToolUse-local");
        waitFor(() -> studio().config().handlers().get(0).layer() == Layer.LOCAL);
        push(KeyCode.CONTROL, KeyCode.Z);
        waitFor(() -> studio().drafts().all().isEmpty());
        push(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.Z);
        waitForText("Save 2 files");
        save();
        assertThat(project.load().handlers()).extracting(Handler::layer).containsExactly(Layer.LOCAL);
        assertThat(project.read("project/.gitignore")).contains("settings.local.json");
    }

    @Test
    void formAndSourceStayInStepAndOnlyTheEditedSpanIsSaved() {
        project.write(TestProject.SETTINGS, SAVED);
        openProject();
        click(CARD);
        fill("#field-matcher", "Edit.*");
        waitForText("Hits: Edit, NotebookEdit");
        waitForText("\"matcher\": \"Edit.*\"");
        CodeArea source = lookup("#selected-source").query();
        interact(() -> source.insertText(source.getText().indexOf("guard.sh"), "my-"));
        waitFor(() -> lookup("#field-command").<TextField>query().getText().equals("my-guard.sh"));
        save();
        assertThat(project.read(TestProject.SETTINGS))
                .isEqualTo(SAVED.replace("Bash", "Edit.*").replace("guard.sh", "my-guard.sh"));
    }

    @Test
    void aNewLineInTheSourceKeepsTheIndentationAndTheLineEnds() {
        project.write(TestProject.SETTINGS, SAVED);
        openProject();
        click(CARD);
        waitForText("\"model\": \"x\"");
        CodeArea source = lookup("#selected-source").query();
        interact(() -> {
            source.requestFocus();
            source.moveTo(source.getText().indexOf("\"x\""));
        });
        type(KeyCode.ENTER);
        waitFor(() -> !studio().drafts().all().isEmpty());
        save();
        assertThat(project.read(TestProject.SETTINGS)).isEqualTo(SAVED.replace("\"x\"", "\r\n\t\"x\""));
    }

    @Test
    void anOutsideChangeReloadsACleanFileAndIsComparedWithADraft() {
        openProject();
        project.write(TestProject.SETTINGS, SAVED);
        click(CARD);
        fill("#field-matcher", "Read");
        project.write(TestProject.SETTINGS, SAVED.replace("\"x\"", "\"theirs\""));
        click("#compare");
        waitForText("-\t\"model\": \"theirs\"");
        click("#take-the-file-on-disk");
        waitFor(() -> studio().drafts().all().isEmpty());
        assertThat(project.read(TestProject.SETTINGS)).contains("theirs");
    }

    @Test
    void aFileThatDoesNotParseOpensInSource() {
        project.write(TestProject.SETTINGS, "{\n  // guards\n}");
        openProject();
        waitForText("Line 2:3");
        assertThat(visibleText()).contains("// guards");
    }

    @Test
    void closingWithUnsavedWorkAsksFirst() {
        project.write(TestProject.SETTINGS, SAVED);
        openProject();
        click(CARD);
        click("#more");
        clickOn("Switch off");
        waitForText("Switched off in Hook Studio");
        clickOn("#project-menu").clickOn("Close project");
        waitForText("Save your changes first?");
        assertThat(project.read(TestProject.SETTINGS)).isEqualTo(SAVED);
    }
}
