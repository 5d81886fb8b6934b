package dev.hookstudio.ui.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.ui.Journey;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class RulesJourneyTest extends Journey {
    private static final String SAVED = "{\r\n\t\"permissions\": {\r\n\t\t\"deny\": [\"Read(.env)\"]\r\n\t}\r\n}\r\n";

    @Test
    void aRuleIsAddedKeyByKeyMendedAndSaved() {
        project.write(TestProject.SETTINGS, SAVED);
        openProject();
        click("#rules-in-project");
        click("#add-rule");
        clickOn("Deny");
        waitFor(() -> lookup("#field-rule").tryQuery().filter(Node::isFocused).isPresent());
        typeWithSnapshots("Write(a)");
        assertThat(lookup("#field-rule").<TextField>query().getText()).isEqualTo("Write(a)");
        click("#fix-the-rule");
        waitFor(() -> lookup("#tick-edit-a").tryQuery().isPresent());
        push(KeyCode.CONTROL, KeyCode.S);
        click("#confirm-save");
        waitFor(() -> studio().drafts().all().isEmpty());
        assertThat(project.read(TestProject.SETTINGS)).isEqualTo(SAVED.replace("\"]", "\", \"Edit(a)\"]"));
    }
}
