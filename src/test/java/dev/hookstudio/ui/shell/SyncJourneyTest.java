package dev.hookstudio.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.ui.Journey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SyncJourneyTest extends Journey {
    private static final String GUARD = ".claude/hooks/guard.sh";

    @BeforeEach
    void makeTheOtherProject() {
        project.write("team/.claude/settings.json", """
                {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh .claude/hooks/guard.sh"}]}]},
                 "permissions": {"deny": ["Bash(npm publish *)"]}}
                """);
        project.write("team/" + GUARD, "exit 0\n");
    }

    @Test
    void whatIsTakenArrivesAsDraftsThatOneUndoTakesBack() {
        openProject();
        sync();

        waitForText("3 changes from team");
        assertThat(visibleText()).contains("Add the rule Bash(npm publish *)", "Add " + GUARD);
        assertThat(project.root().resolve(TestProject.SETTINGS)).doesNotExist();
        assertThat(studio().drafts().all()).isNotEmpty();
        interact(() -> studio().withDrafts(Drafts::undo));
        assertThat(studio().drafts().all()).isEmpty();
    }

    @Test
    void aConflictIsNamedAndNothingIsDrafted() {
        project.write("project/" + GUARD, "# mine\n");
        openProject();
        sync();

        waitForText("Nothing was taken from team");
        assertThat(visibleText()).contains(GUARD + " is here already");
        assertThat(studio().drafts().all()).isEmpty();
    }

    /** The system's folder chooser cannot be driven, so this begins with its answer. */
    private void sync() {
        interact(() -> new SyncDialog(shell.context().orElseThrow())
                .sync(project.root().resolve("team")));
    }
}
