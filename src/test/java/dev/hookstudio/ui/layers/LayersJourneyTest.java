package dev.hookstudio.ui.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Journey;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.InputMethodHighlight;
import javafx.scene.input.InputMethodTextRun;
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
    void aProtectionIsAddedAsADraftAndSavedWithItsScript() {
        openProject();
        click("#add-your-first-hook");
        fill("#what-to-protect", "kubectl delete");
        click("#add-as-a-draft");
        waitFor(() -> studio().drafts().has(project.places().settings(Layer.PROJECT)));
        assertThat(project.places().settings(Layer.PROJECT)).doesNotExist();
        save();
        assertThat(ScriptReader.ofCommands(project.places())
                        .of(project.load().handlers().get(0))
                        .called()
                        .get(0))
                .isExecutable();
    }

    @Test
    void tabLeavesALongCommandAsItWas() {
        project.hook("PreToolUse", "echo " + "long ".repeat(20));
        openProject();
        click(".hook-card");
        click("#field-command");
        type(KeyCode.TAB);
        assertThat(lookup("#field-command").query().isFocused()).isFalse();
        assertThat(studio().drafts().all()).isEmpty();
    }

    @Test
    void arrowsLeadToACardWhoseSourceComesIntoView() {
        project.write(TestProject.SETTINGS, """
                {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "guard.sh"}]}],%s
                "Stop": [{"hooks": [{"type": "command", "command": "gate.sh"}]}]}}
                """.formatted("\n".repeat(80)));
        openProject();
        waitForText("gate.sh");
        type(KeyCode.DOWN, KeyCode.ENTER);
        waitFor(() -> studio().selection().handler().get() != null);
        assertThat(studio().selection().handler().get().name()).isEqualTo("gate.sh");
        waitFor(() -> lookup(".code-area").queryAllAs(CodeArea.class).stream()
                .anyMatch(area -> area.allParToVisibleParIndex(
                                        Math.min(81, area.getParagraphs().size() - 1))
                                .isPresent()
                        && area.getText().contains("gate.sh")));
    }

    @Test
    void enterLeadsIntoTheFormBesideTheScriptAndEscapeLeadsBack() {
        project.write("project/guard.sh", "#!/bin/sh\necho guarding\n");
        project.hook("PreToolUse", "./guard.sh");
        openProject();
        waitForText("for the team");
        type(KeyCode.ENTER);
        waitForText("echo guarding");
        assertThat(lookup("#field-matcher").query().isFocused()).isTrue();
        assertThat(lookup("#field-timeout").queryAll()).isEmpty();
        click("#more-options");
        assertThat(lookup("#field-timeout").queryAll()).hasSize(1);
        type(KeyCode.ESCAPE);
        assertThat(lookup(CARD).query().isFocused()).isTrue();
    }

    @Test
    void theKeysGoOnFromACardThatWasClicked() {
        project.write(TestProject.SETTINGS, """
                {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "guard.sh"}]}],
                "Stop": [{"hooks": [{"type": "command", "command": "gate.sh"}]}]}}
                """);
        openProject();
        waitForText("gate.sh");
        click("guard.sh");
        waitFor(() -> studio().selection().handler().get() != null);
        type(KeyCode.DOWN, KeyCode.ENTER);
        assertThat(studio().selection().handler().get().name()).isEqualTo("gate.sh");
    }

    @Test
    void aDeletedCardLeavesTheFocusToItsNeighbour() {
        project.write(TestProject.SETTINGS, """
                {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "a.sh"},
                {"type": "command", "command": "b.sh"}, {"type": "command", "command": "c.sh"}]}]}}
                """);
        openProject();
        waitForText("b.sh");
        click("b.sh");
        waitFor(() -> studio().selection().handler().get() != null);
        type(KeyCode.DELETE);
        waitFor(() -> lookup(".hook-card").queryAll().size() == 2);
        type(KeyCode.ENTER);
        assertThat(studio().selection().handler().get().name()).isEqualTo("c.sh");
    }

    @Test
    void theChoiceOfScriptsNamesTheOneThatIsShownWhenTheListChanges() {
        Stream.of("a.sh", "b.sh", "d.sh", "e.sh").forEach(name -> project.write("project/" + name, "#!/bin/sh\n"));
        Path unlisted = project.write("project/c.sh", "#!/bin/sh\n");
        project.hook("PreToolUse", "./a.sh; ./b.sh; ./d.sh; ./e.sh");
        openProject();
        interact(() -> shell.context().orElseThrow().navigator().openSource(unlisted, 1));
        ComboBox<Path> scripts = lookup("#scripts-file").query();
        project.write(TestProject.SETTINGS, project.read(TestProject.SETTINGS).replace("./b.sh", "./b.sh; ./c.sh"));
        interact(studio()::refresh);
        waitFor(() -> scripts.getItems().indexOf(unlisted) == 2);
        assertThat(scripts.getChildrenUnmodifiable())
                .filteredOn(Labeled.class::isInstance)
                .extracting("text")
                .containsExactly("c.sh");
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
        project.write(TestProject.SETTINGS, SAVED.replace("Bash", "theirs"));
        waitFor(() -> !studio().snapshot().get().conflicts().isEmpty());
        click(CARD);
        click("#compare");
        waitForText("\"matcher\": \"theirs\"");
        click("#take-the-file-on-disk");
        waitFor(() -> studio().drafts().all().isEmpty());
        assertThat(project.read(TestProject.SETTINGS)).contains("theirs");
    }

    @Test
    void keysLandInOrderAtTheCaretWhileSnapshotsArrive() {
        project.write(TestProject.SETTINGS, SAVED);
        openProject();
        click(CARD);
        click("#field-command");
        type(KeyCode.HOME);
        typeWithSnapshots("./a b/");
        TextField command = lookup("#field-command").query();
        assertThat(command.getText()).isEqualTo("./a b/guard.sh");
        assertThat(command.getCaretPosition()).isEqualTo(6);
        CodeArea source = lookup("#selected-source").query();
        interact(() -> {
            source.requestFocus();
            source.moveTo(source.getText().indexOf("x\""));
        });
        typeWithSnapshots("\"\"yz");
        waitFor(() -> source.getText().contains("\"\"\"yzx\"") && source.isFocused());
    }

    @Test
    void anInputMethodComposesAcrossSnapshots() {
        project.write(TestProject.SETTINGS, SAVED);
        openProject();
        click(CARD);
        click("#field-command");
        type(KeyCode.END);
        TextField command = lookup("#field-command").query();
        for (String composed : List.of("n", "ni", "")) {
            List<InputMethodTextRun> runs = composed.isEmpty()
                    ? List.of()
                    : List.of(new InputMethodTextRun(composed, InputMethodHighlight.UNSELECTED_RAW));
            interact(() -> command.fireEvent(new InputMethodEvent(
                    InputMethodEvent.INPUT_METHOD_TEXT_CHANGED,
                    runs,
                    composed.isEmpty() ? "你" : "",
                    composed.length())));
            waitFor(studio()::isFresh);
        }
        assertThat(studio().config().handlers().get(0).target()).isEqualTo("guard.sh你");
    }

    @Test
    void aCardMovesToAnotherEventFromItsMenu() {
        project.write(TestProject.SETTINGS, SAVED);
        openProject();
        click(CARD);
        click("#more");
        clickOn("Move to event")
                .clickOn(Words.capital(Catalogue.get("PostToolUse").group()), org.testfx.robot.Motion.HORIZONTAL_FIRST)
                .clickOn("PostToolUse", org.testfx.robot.Motion.HORIZONTAL_FIRST);
        waitFor(() -> studio().config().handlers().get(0).event().equals("PostToolUse"));
        assertThat(studio().selection().handler().get().event()).isEqualTo("PostToolUse");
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
