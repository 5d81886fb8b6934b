package dev.hookstudio.ui.layers.add;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Protection.Guarded;
import dev.hookstudio.ui.SteppedStudio;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProtectViewModelTest {
    private TestProject project;
    private SteppedStudio stepped;

    @BeforeEach
    void begin(@TempDir Path root) {
        project = new TestProject(root);
        stepped = new SteppedStudio(project);
    }

    private ProtectViewModel open() {
        var model = new ProtectViewModel(stepped.studio(), Layer.PROJECT);
        stepped.settle();
        return model;
    }

    @Test
    @Tag("sandbox")
    void theProofShowsTheSpellingsAndTheHistoryBeforeAnythingIsDrafted() {
        project.write("project/.claude/logs/monday.jsonl", """
                {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "cd db && make drop"}}
                {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "make test"}}
                """);
        ProtectViewModel model = open();
        model.subjects.set("make drop");
        model.prove();
        stepped.settle();

        assertThat(requireNonNull(model.probed.get()).headline()).matches("Stops (\\d\\d) of \\1 spellings.");
        assertThat(requireNonNull(model.history.get()).calls()).containsExactly("cd db && make drop");
        assertThat(stepped.studio().drafts().all()).isEmpty();
    }

    @Test
    @Tag("sandbox")
    void aProjectWithoutRecordingsIsToldSoInTheProof() {
        ProtectViewModel model = open();
        model.subjects.set("make");
        model.prove();
        stepped.settle();

        assertThat(requireNonNull(model.history.get()).headline()).isEqualTo("This project has no history yet.");
    }

    @Test
    void aRowIsChangedAndRemovedWithItsRuleAndItsCases() {
        ProtectViewModel first = open();
        first.kind.set(Guarded.PATH);
        first.subjects.set("migrations/");
        first.add();
        stepped.settle();

        ProtectViewModel second = open();
        second.edit(second.listed.get(0));
        second.subjects.set("schema/");
        second.add();
        stepped.settle();
        assertThat(stepped.studio()
                        .drafts()
                        .text(project.places().settings(Layer.PROJECT))
                        .orElseThrow())
                .contains("Edit(schema/**)")
                .doesNotContain("migrations");

        ProtectViewModel third = open();
        assertThat(third.listed).extracting(row -> row.protection().title()).containsExactly("schema/");
        third.remove(third.listed.get(0));
        stepped.settle();
        assertThat(third.listed).isEmpty();
        assertThat(stepped.studio().snapshot().get().cases()).isEmpty();
    }

    @Test
    void whatCannotBeProtectedIsExplained() {
        ProtectViewModel model = open();
        model.subjects.set("make && make drop");

        assertThat(model.protection.get()).isNull();
        assertThat(model.problem.get()).contains("one command");
    }
}
