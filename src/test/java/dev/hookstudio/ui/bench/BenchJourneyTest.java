package dev.hookstudio.ui.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Handler;
import dev.hookstudio.ui.Journey;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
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
        click("#run-all");
        waitForText("7 of 7 cases ok");
        fill("#call", "git push -f");
        type(KeyCode.ENTER);
        waitForText("Denied by guard.sh (Project)");
        assertThat(lookup("#stderr-text").<CodeArea>query().getText()).containsIgnoringCase("push");
        click("#keep-as-a-case");
        click("#keep");
        waitForText("Saved .hook-studio/cases/blocks-git-push-f.json");
        fill("#call", "ls");
        waitForText("Stale");
        // A new case runs by itself.
        waitForText("8 of 8 cases ok");
    }

    @Test
    void aResultNeedsAboutTwentyControlsAndTheDeciderComesBeforeFourQuietHandlers() {
        project.write(TestProject.SETTINGS, """
                {"hooks": {"PreToolUse": [{"hooks": [
                  {"type": "command", "command": ": a"}, {"type": "command", "command": ": b"},
                  {"type": "command", "command": ": c"}, {"type": "command", "command": ": d"},
                  {"type": "command", "command": "echo No. >&2; exit 2"}]}]}}
                """);
        openProject();
        click("#bench");
        click("#run");
        waitForText("Denied by inline echo hook (Project).");
        waitForText("4 other handlers had no objection");
        assertThat(lookup("#stderr-text").<CodeArea>query().getText()).isEqualTo("No.\n");
        assertThat(visibleText()).doesNotContain(": a");
        assertThat(controls(lookup("#call").query().getParent().getParent().getParent()))
                .isLessThanOrEqualTo(20);
        click("#other-handlers");
        waitForText(": d");
    }

    @Test
    void testInBenchPutsTheFocusOnTheCallEvenWhenASampleReplacesIt() {
        project.write(TestProject.SETTINGS, """
                {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}],
                  "UserPromptSubmit": [{"hooks": [{"type": "command", "command": "true"}]}]}}
                """);
        openProject();
        for (Handler handler : studio().config().handlers()) {
            click("#layers");
            interact(() -> shell.context().orElseThrow().navigator().testInBench(handler));
            waitFor(() -> studio().work().status().get().isEmpty());
            assertThat(lookup("#run").query().getScene().getFocusOwner().getId())
                    .isEqualTo("call");
        }
    }

    @Test
    void aSlowRunLeavesTheFocusInTheField() {
        project.hook("PreToolUse", "sleep 1; grep -q force && exit 2; true");
        openProject();
        click("#bench");
        type(KeyCode.ENTER);
        waitForText("had no objection");
        fill("#call", "git push --force");
        type(KeyCode.ENTER);
        waitForText("Denied by");
        assertThat(lookup("#run").query().getScene().getFocusOwner().getId()).isEqualTo("call");
    }

    @Test
    void aMissingScriptIsCreatedBesideTheCases() {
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
        fill("#call", "npm publish");
        type(KeyCode.ENTER);
        click("#keep-as-a-case");
        click("#keep");
        waitForText("1 of 1 cases ok");
        click("#find-gaps");
        waitForText("A deny rule closes");
        click("Keep");
        click("#draft-the-fix");
        waitForText("Drafted in Project");
        click("#close-dialog");
        waitForText("2 of 2 cases ok");
        assertThat(studio().drafts().all()).hasSize(2);
    }

    @Test
    void typingWhileSnapshotsComeKeepsEveryKeyAndMarksTheResultStale() {
        project.hook("PreToolUse", "true");
        openProject();
        click("#bench");
        assertThat(lookup("#run").query().getScene().getFocusOwner().getId()).isEqualTo("call");
        click("#run");
        waitForText("had no objection");
        fill("#call", "git -f");
        type(KeyCode.LEFT, 2);
        typeWithSnapshots("push origin ");
        TextField command = lookup("#call").query();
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
        click("#run");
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
        fill("#call", "make deploy");
        click("#run");
        waitForText("denied in dontAsk");
        click("#modes");
        clickOn((Node node) -> node instanceof Label item && item.getText().startsWith("dontAsk: "));
        waitFor(() -> Optional.ofNullable(studio().shownTrace().get())
                .flatMap(Trace::ruling)
                .filter(ruling -> ruling.callVerdict() == CallVerdict.DENIED)
                .isPresent());
        waitForText("Options (1)");
        click("#options");
        assertThat(lookup("#permission-mode").<String>queryComboBox().getValue())
                .isEqualTo("dontAsk");
        click("#keep-as-a-case");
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

    private static long controls(Node node) {
        if (!node.isVisible()) {
            return 0;
        }
        if (node instanceof ButtonBase || node instanceof TextField || node instanceof ListView) {
            return 1;
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream()
                        .mapToLong(BenchJourneyTest::controls)
                        .sum()
                : 0;
    }
}
