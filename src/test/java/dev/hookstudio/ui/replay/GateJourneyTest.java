package dev.hookstudio.ui.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.model.Layer;
import dev.hookstudio.ui.Journey;
import org.junit.jupiter.api.Test;

class GateJourneyTest extends Journey {
    @Test
    void theCorpusIsShownAndWrittenAndTheWorkflowOpensAsADraft() {
        openReplay();
        clickOn("CI");
        clickOn("Add the history to the corpus…");
        waitForText("1 new event, 1 in all.");
        waitForText("npm test --token x");
        click("Write the corpus");
        waitForText("Wrote .hook-studio/corpus.jsonl");

        clickOn("CI");
        clickOn("Draft a GitHub workflow…");
        fill("#answer", "acme/studio@v2");
        click("#accept");
        waitForText("uses: acme/studio/.github/actions/check@v2");
        waitForText("Save 1 file");
        assertThat(project.places().project().resolve(".github")).doesNotExist();
    }

    @Test
    void aSuggestedRuleBecomesADraftThatAReplayCompares() {
        openReplay();
        click("#insights");
        waitForText("Bash(npm test *)");
        click("Try as a draft");
        waitForText("is in a draft of the Local layer");
        click("#run-replay");
        waitForText("WHAT CHANGES");
        assertThat(visibleText()).doesNotContain("Try as a draft");
        assertThat(project.places().settings(Layer.LOCAL)).doesNotExist();
    }

    private void openReplay() {
        project.write("project/.claude/logs/audit.log", "[10:00] Bash: {\"command\":\"npm test --token abcd1234\"}\n");
        openProject();
        click("#replay");
        waitForText("Nothing was run.");
    }
}
