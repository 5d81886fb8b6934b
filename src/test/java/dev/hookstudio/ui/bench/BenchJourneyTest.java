package dev.hookstudio.ui.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.ui.Journey;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class BenchJourneyTest extends Journey {
    @Test
    void fromTheSampleToAGuardsStderrAndASavedCase() {
        openSample("security-guard");
        click("#bench");
        fill("#input-command", "git push -f");
        click("#run");
        waitForText("Blocked by Project guard.sh");
        assertThat(lookup("#stderr-text").<CodeArea>query().getText()).containsIgnoringCase("push");
        click("#save-as-case");
        click("#save-case");
        waitForText("Saved .hook-studio/cases/blocks-git-push-f.json");
        fill("#input-command", "ls");
        waitForText("Stale");
        waitFor(() -> studio().snapshot().get().cases().keySet().stream()
                .anyMatch(file -> file.endsWith("blocks-git-push-f.json")));
        click("#run-all");
        waitForText(studio().snapshot().get().cases().size() + " passed, 0 failed");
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
