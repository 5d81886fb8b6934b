package dev.hookstudio.ui.layers.permissions;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.replay.insights.Insights;
import dev.hookstudio.replay.insights.RuleHistory;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.SteppedStudio;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.layers.parts.LayersFilter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PermissionsViewModelTest {
    private final SteppedStudio stepped;
    private final Studio studio;
    private final LayersFilter filter = new LayersFilter();
    private final RulesViewModel rules;
    private final PermissionsViewModel table;

    PermissionsViewModelTest(@TempDir Path root) {
        var project = new TestProject(root);
        project.write("project/.claude/settings.local.json", """
            {"permissions": {"allow": ["Bash(gradle:*)", "Bash(gradle assemble:*)", "Bash(done)", "Bash(python3:*)"]}}""");
        project.write(TestProject.SETTINGS, """
            {"permissions": {"allow": ["Bash(make test)"]}}""");
        project.write(
                "project/.claude/logs/calls.jsonl",
                Stream.of(
                                "gradle assemble",
                                "gradle test",
                                "make test",
                                "python3 a.py",
                                "python3 a.py -v",
                                "python3 -c 'print(1)'")
                        .map(command -> Json.compact(TestProject.bash(command)
                                .with("tool_use_id", command)
                                .input()))
                        .collect(joining("\n")));
        stepped = new SteppedStudio(project);
        studio = stepped.studio();
        rules = new RulesViewModel(studio, filter);
        table = new PermissionsViewModel(studio, rules);
        table.readHistory();
        stepped.settle();
    }

    @Test
    void eachRuleHasItsCallsAndWhatIsWrongWithIt() {
        assertThat(table.listed.get())
                .extracting(RuleRow::calls, RuleRow::note)
                .containsExactly(
                        tuple(2, ""),
                        tuple(1, "Covered by Bash(gradle:*)"),
                        tuple(0, "A scrap of shell"),
                        tuple(3, "Runs any code unasked"),
                        tuple(1, ""));
        assertThat(table.headline.get()).isEqualTo("5 rules: 2 can go with no change, 1 needs a look");
    }

    @Test
    void whatCanGoChangesNoPastCall() {
        rules.delete(table.canGo());
        stepped.settle();
        assertThat(table.all.get()).hasSize(3);
        assertThat(table.effect.get()).isEqualTo("With your changes, 0 of 6 past calls go otherwise");
    }

    @Test
    void tickedRulesOfSeveralFilesAreRemovedAsOneStepOfUndo() {
        table.tick(table.listed.get().subList(3, 5), true);
        table.removeChosen();
        stepped.settle();
        assertThat(table.effect.get()).contains("4 of 6");
        assertThat(table.changes.get())
                .allMatch(call -> call.before() == CallVerdict.RUNS && call.after() == CallVerdict.ASKS);
        studio.withDrafts(Drafts::undo);
        stepped.settle();
        assertThat(studio.drafts().all()).isEmpty();
        assertThat(table.effect.get()).contains("0 of 6");
    }

    @Test
    void tickedRulesMoveAsOneStepOfUndo() {
        table.tick(table.listed.get(), true);
        rules.transfer(
                table.chosen(), rule -> new RulesViewModel.Destination(rules.mainFile(Layer.USER), rule.list()), false);
        stepped.settle();
        assertThat(table.all.get())
                .hasSize(5)
                .allMatch(row -> row.rule().source().layer() == Layer.USER);
        studio.withDrafts(Drafts::undo);
        assertThat(studio.drafts().all()).isEmpty();
    }

    @Test
    void aTickThatTheFilterHidesIsDropped() {
        table.tick(table.listed.get(), true);
        filter.text.set("scrap");
        assertThat(table.chosen()).extracting(PermissionRule::text).containsExactly("Bash(done)");
    }

    @Test
    void narrowingKeepsTheScriptsThatRanAndSaysWhatWillAsk() {
        PermissionRule python = table.listed.get().get(3).rule();
        List<RuleHistory.Narrowing> offered = new ArrayList<>();
        table.narrow(python, offered::add);
        stepped.settle();
        assertThat(offered)
                .containsExactly(
                        new RuleHistory.Narrowing(List.of(new Insights.Count("Bash(python3 a.py *)", 2)), 3, 1));
        rules.replace(python, List.of("Bash(python3 a.py *)"));
        stepped.settle();
        assertThat(table.effect.get()).contains("1 of 6");
    }
}
