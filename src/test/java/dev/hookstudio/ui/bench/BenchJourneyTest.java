package dev.hookstudio.ui.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.ui.Journey;
import java.util.Optional;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class BenchJourneyTest extends Journey {
    @Test
    void fromTheSampleToAGuardsStderrAndASavedCase() {
        openSample("security-guard");
        click("#bench");
        fill("#input-command", "git push -f");
        type(KeyCode.ENTER);
        waitForText("Denied by Project guard.sh");
        assertThat(lookup("#stderr-text").<CodeArea>query().getText()).containsIgnoringCase("push");
        click("#save-as-case");
        click("#save-case");
        waitForText("Saved .hook-studio/cases/blocks-git-push-f.json");
        fill("#input-command", "ls");
        waitForText("Stale");
        waitFor(() -> studio().snapshot().get().cases().stream()
                .anyMatch(one -> one.file().endsWith("blocks-git-push-f.json")));
        click("#run-all");
        waitForText("%1$d of %1$d as wanted"
                .formatted(studio().snapshot().get().cases().size()));
    }

    @Test
    void aSlowRunLeavesTheFocusInTheField() {
        project.hook("PreToolUse", "sleep 1; grep -q force && exit 2; true");
        openProject();
        click("#bench");
        type(KeyCode.ENTER);
        waitForText("No decision");
        fill("#input-command", "git push --force");
        type(KeyCode.ENTER);
        waitForText("Denied by");
        assertThat(lookup("#run").query().getScene().getFocusOwner().getId()).isEqualTo("input-command");
    }

    @Test
    void aMissingScriptIsCreatedBesideTheTable() {
        project.hook("PreToolUse", "\"$CLAUDE_PROJECT_DIR\"/guard.py");
        openProject();
        click("#bench");
        click("#run");
        click("#create-the-script");
        waitForText("guard.py *");
        assertThat(lookup("#run-all").tryQuery()).isPresent();
    }

    @Test
    void aGapBecomesARowAndItsRuleClosesIt() {
        project.hook("PreToolUse", "! grep -q '\"npm publish' || exit 2");
        openProject();
        click("#bench");
        fill("#new-call", "npm publish");
        type(KeyCode.ENTER);
        waitForText("1 of 1 as wanted");
        click("#probe");
        waitForText("A deny rule closes");
        click("Keep");
        click("#draft-the-fix");
        waitForText("Drafted in Project");
        click("#close-dialog");
        waitForText("2 of 2 as wanted");
        assertThat(studio().drafts().all()).hasSize(3);
    }

    @Test
    void typingWhileSnapshotsComeKeepsEveryKeyAndMarksTheResultStale() {
        project.hook("PreToolUse", "true");
        openProject();
        click("#bench");
        assertThat(lookup("#run").query().getScene().getFocusOwner().getId()).isEqualTo("input-command");
        click("#run");
        waitForText("No decision");
        fill("#input-command", "git -f");
        type(KeyCode.LEFT, 2);
        typeWithSnapshots("push origin ");
        TextField command = lookup("#input-command").query();
        assertThat(command.getText()).isEqualTo("git push origin -f");
        assertThat(command.getScene().getFocusOwner()).isEqualTo(command);
        assertThat(lookup("#stale-result").queryAs(Region.class).getHeight()).isGreaterThan(30);
    }

    @Test
    void aScriptThatIsNotExecutableIsMendedFromItsResultAndF4GoesToItsNextFault() {
        project.write("project/noexec.sh", "#!/bin/sh\nset -e\nno-such-program\n");
        project.hook("PreToolUse", "\"$CLAUDE_PROJECT_DIR\"/noexec.sh");
        openProject();
        click("#bench");
        click("#run");
        click("#make-it-executable");
        click("#run-again");
        waitForText("noexec.sh:3");
        type(KeyCode.F4);
        waitFor(() -> lookup(".code-area").queryAllAs(CodeArea.class).stream()
                .anyMatch(area -> area.isEditable()
                        && area.getText(area.getCurrentParagraph()).equals("no-such-program")));
    }

    @Test
    void aClickOnAModeRunsTheCallInItAndTheCaseExpectsTheOutcome() {
        openSample("permission-rules");
        click("#bench");
        fill("#input-command", "make deploy");
        click("#run");
        click("#in-dontask");
        waitFor(() -> Optional.ofNullable(studio().shownTrace().get())
                .flatMap(Trace::ruling)
                .filter(ruling -> ruling.callVerdict() == CallVerdict.DENIED)
                .isPresent());
        assertThat(lookup("#permission-mode").<String>queryComboBox().getValue())
                .isEqualTo("dontAsk");
        click("#save-as-case");
        waitForText("\"outcome\": \"denied\"");
    }

    @Test
    void endlessOutputStreamsAndCanBeCancelled() {
        project.hook("PreToolUse", "yes still-going");
        openProject();
        click("#bench");
        click("#run");
        waitForText("still-going\nstill-going");
        click("#cancel");
        waitForText("Press Run");
        assertThat(studio().work().status().get()).isEmpty();
    }
}
