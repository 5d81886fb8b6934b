package dev.hookstudio.ui.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.report.Guide;
import dev.hookstudio.ui.Journey;
import dev.hookstudio.ui.Screen;
import java.io.IOException;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class LifecycleJourneyTest extends Journey {
    @Test
    void anEventExplainsItselfAndSaysWhichHandlersWouldRunForAValue() {
        open("six-layers");
        click("#event-posttooluse");
        waitForText("The call has already run");
        waitForText("Bash is not in the matcher's list (Write, Edit)");
        fill("#value-to-try", "Edit");
        waitForText("The same handler in Local");
        assertThat(visibleText()).contains("Edit is in the matcher's list");
    }

    @Test
    void theOrderLightsARuleAndGuessesNothingOfAHookThatHasNotRun() {
        open("permission-rules");
        waitForText("unless one of 2 hooks decides otherwise");
        assertThat(lookup(".lit").queryAll()).isEmpty();
        assertThat(visibleText()).doesNotContain("as it says", "by mode");
        click("#how-a-call-is-decided");
        waitForText("by mode");
        fill("#value-to-try", "Read");
        fill("#command-or-file-to-try", ".env");
        waitFor(() -> lookup("#step-1").query().getStyleClass().contains("lit"));
        waitForText("Read(.env) in Project");
    }

    @Test
    void snapshotsLeaveTheFocusOnTheDiagramAndEveryKeyInTheValue() {
        project.hook("PreToolUse", "true");
        openProject();
        click("#lifecycle");
        waitFor(() -> "event-pretooluse".equals(focusOwner().getId()));
        typeWithSnapshots("x");
        assertThat(focusOwner().getId()).isEqualTo("event-pretooluse");
        fill("#value-to-try", "Edit");
        type(KeyCode.HOME);
        typeWithSnapshots("Notebook");
        assertThat(lookup("#value-to-try").queryAs(TextField.class).getText()).isEqualTo("NotebookEdit");
        waitForText("\"tool_name\": \"NotebookEdit\"");
    }

    @Test
    void itOpensOnTheEventsInUseAndArrowKeysMoveBetweenAll() {
        open("security-guard");
        assertThat(lookup(".event-tile").queryAllAs(Node.class))
                .extracting(Node::getId)
                .containsExactly("event-userpromptsubmit", "event-pretooluse", "event-posttoolusefailure");
        click("#only-events-in-use");
        click("#event-pretooluse");
        type(KeyCode.LEFT, KeyCode.DOWN);
        waitForText("The user is about to be asked whether a call may run.");
        assertThat(lookup(".event-tile").queryAllAs(Node.class)).hasSameSizeAs(Catalogue.names());
    }

    @Test
    void f8GoesToTheNextDecisionOfAPlaybackAndOtherwiseToTheProblems() {
        open("security-guard");
        waitFor(() -> studio().work().status().get().isEmpty());
        click("#play-a-recording");
        clickOn((Node node) -> node instanceof Label label && label.getText().contains("The cart total ignores"));
        click("#next-event");
        click("#run-the-recording-s-hooks");
        waitForText("audit.sh ran and decided nothing.");
        type(KeyCode.F8);
        waitForText("Claude tried Read `.env`; the project's protect-files.sh blocked it");
        click("#close-playback");
        type(KeyCode.F8);
        waitForText("No problems found");
    }

    @Test
    void playbackRunsNothingUntilAskedAndThenTellsWhatWasBlocked() {
        open("security-guard");
        waitFor(() -> studio().work().status().get().isEmpty());
        click("#play-a-recording");
        clickOn((Node node) -> node instanceof Label label && label.getText().contains("The cart total ignores"));
        click("#next-event");
        waitForText("audit.sh would run (result unknown).");
        click("#run-the-recording-s-hooks");
        waitForText("audit.sh ran and decided nothing.");
        click("#next-decision");
        waitForText("Claude tried Read `.env`; the project's protect-files.sh blocked it");
        click("#next-decision");
        waitForText("Claude tried `git push --force`; the project's guard.sh blocked it: Force pushes");
        waitForText("\"command\": \"git push --force\"");
        Node light = lookup(".playback-light").query();
        assertThat(light.getStyleClass()).contains("block");
        assertThat(bounds(light)
                        .query()
                        .intersects(bounds(lookup("#event-pretooluse").queryAs(Node.class))
                                .query()))
                .isTrue();
        click("#play-or-pause");
        waitFor(() -> !visibleText().contains("`git push --force`"));

        interact(() -> studio().edit(step ->
                step.write(studio().places().project().resolve(".claude/hooks/guard.sh"), "#!/bin/sh\n")));
        waitForText("Run hooks in the sandbox");
        click("#close-playback");
        assertThat(lookup(".playback-light").queryAll()).isEmpty();
    }

    @Test
    void theDiagramAndTheGuideAreExported() throws IOException {
        open("security-guard");
        Path folder = project.root();
        interact(() -> {
            var exports = new Exports(studio());
            exports.png(
                    folder.resolve("a.png"),
                    lookup("#lifecycle-diagram").queryAs(DiagramView.class).image());
            exports.svg(
                    folder.resolve("a.svg"),
                    new LifecycleViewModel(studio(), new PlaybackViewModel(studio())).diagram.get());
            exports.guide(folder.resolve("a.html"), Guide::html, false);
        });
        waitFor(() -> studio().work().status().get().isEmpty());
        assertThat(ImageIO.read(folder.resolve("a.png").toFile()).getWidth()).isGreaterThan(1800);
        assertThat(project.read("a.svg")).contains("PreToolUse. Handlers: 3 in Project.");
        assertThat(project.read("a.html")).contains("Blocks a force push");
    }

    private Node focusOwner() {
        return lookup("#lifecycle-diagram").query().getScene().getFocusOwner();
    }

    private void open(String sample) {
        openSample(sample);
        interact(() -> shell.context().orElseThrow().navigator().show(Screen.Id.LIFECYCLE));
    }
}
