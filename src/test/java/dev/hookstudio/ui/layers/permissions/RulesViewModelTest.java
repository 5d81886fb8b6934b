package dev.hookstudio.ui.layers.permissions;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.ui.SteppedStudio;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.Typist;
import dev.hookstudio.ui.layers.parts.FormField;
import dev.hookstudio.ui.layers.parts.LayersFilter;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesViewModelTest {
    private static final String LOCAL = "project/.claude/settings.local.json";
    private static final String RULES = """
        {
          "model": "m0",
          "permissions": {
            "allow": [
              "Bash(ls *)",
              "Bash(make *)",
              "Bash(pwd)"
            ]
          }
        }
        """;

    @TempDir
    Path root;

    private TestProject project;
    private SteppedStudio stepped;
    private Studio studio;
    private final LayersFilter filter = new LayersFilter();
    private RulesViewModel rules;
    private RuleEditorViewModel form;

    private void open(String folder, String settings) {
        project = new TestProject(root.resolve(folder));
        project.write(TestProject.SETTINGS, settings);
        stepped = new SteppedStudio(project);
        studio = stepped.studio();
        rules = new RulesViewModel(studio, filter);
        form = new RuleEditorViewModel(studio, rules);
    }

    private FormField field() {
        return requireNonNull(form.field.get());
    }

    private PermissionRule selected() {
        return requireNonNull(rules.selection.rule.get());
    }

    private void type(String keys) {
        keys.codePoints().forEach(key -> field().typed(field().text.get() + Character.toString(key)));
    }

    private List<String> listed() {
        stepped.poll();
        return rules.rules().stream()
                .map(rule -> rule.source().title() + " " + rule.list() + " " + rule.text())
                .toList();
    }

    private void outside(String old, String now) {
        project.write(TestProject.SETTINGS, project.read(TestProject.SETTINGS).replace(old, now));
    }

    @Test
    void addingAndThenDeletingARuleOrAModeLeavesNoDiff() {
        List<String> files = List.of(
                RULES,
                "",
                "{}",
                "{\n}\n",
                "{\"permissions\": {}}",
                "\uFEFF{\r\n\t\"permissions\": {\r\n\t\t\"deny\": [],\r\n\t\t\"ask\": [ \"工\" ]\r\n\t}\r\n}\r\n");
        for (int i = 0; i < files.size(); i++) {
            open("file " + i, files.get(i));
            for (Layer layer : List.of(Layer.PROJECT, Layer.LOCAL)) {
                for (RuleList list : RuleList.values()) {
                    rules.add(rules.mainFile(layer), list);
                    type("Bash(rm *)");
                    assertThat(listed()).contains(layer.title() + " " + list + " Bash(rm *)");
                    rules.delete(List.of(selected()));
                    assertThat(studio.drafts().all()).as(files.get(i)).isEmpty();
                    assertThat(rules.selection.rule.get()).isNull();
                }
                rules.setMode(project.places().settings(layer), PermissionMode.PLAN);
                rules.setMode(project.places().settings(layer), null);
                assertThat(studio.drafts().all()).as(files.get(i)).isEmpty();
            }
        }
    }

    @Test
    void aRuleMovesToAnotherListOrLayerAsOneStepOfUndo() {
        open("one", RULES);
        rules.selection.pick(rules.rules().get(1));
        rules.transfer(
                List.of(rules.rules().get(1)),
                rule -> new RulesViewModel.Destination(rules.mainFile(Layer.PROJECT), RuleList.ASK),
                false);
        rules.transfer(
                List.of(selected()),
                rule -> new RulesViewModel.Destination(rules.mainFile(Layer.LOCAL), RuleList.DENY),
                false);
        assertThat(listed())
                .containsExactly("Local DENY Bash(make *)", "Project ALLOW Bash(ls *)", "Project ALLOW Bash(pwd)");
        assertThat(selected().source().layer()).isEqualTo(Layer.LOCAL);
        studio.withDrafts(Drafts::undo);
        assertThat(listed()).contains("Project ASK Bash(make *)").hasSize(3);
        studio.withDrafts(Drafts::undo);
        assertThat(studio.drafts().all()).isEmpty();
    }

    @Test
    void aCardThatIsSomeEditsOldNeverChangesAnotherRule() {
        open("one", RULES);
        List<PermissionRule> shown = rules.rules();
        rules.delete(List.of(shown.get(0)));
        rules.delete(List.of(shown.get(0)));
        rules.selection.pick(shown.get(1));
        type("!");
        assertThat(listed()).containsExactly("Project ALLOW Bash(make *)!", "Project ALLOW Bash(pwd)");
    }

    @Test
    void aRuleWithASecretIsShownMaskedAndIsNeverOverwrittenByItsMask() {
        open("one", RULES.replace("make *", "DB_PASS=hunter22 make"));
        rules.selection.pick(rules.rules().get(1));
        type("!");
        stepped.settle();
        assertThat(field().text.get() + form.explanation.get()).doesNotContain("hunter");
        assertThat(studio.drafts().all()).isEmpty();
    }

    @Test
    void aModeThatAHigherLayerOverridesSaysSo() {
        open("one", "{\"permissions\": {\"defaultMode\": \"plan\"}}");
        assertThat(rules.mode(Layer.PROJECT).idle()).isEmpty();
        project.write(LOCAL, "{\"permissions\": {\"defaultMode\": \"acceptEdits\"}}");
        stepped.poll();
        assertThat(rules.mode(Layer.PROJECT).idle()).isEqualTo("Local wins");
    }

    @Test
    void theFieldIsExplainedAndTriedAsItIsTyped() {
        open("one", RULES);
        rules.add(rules.mainFile(Layer.PROJECT), RuleList.DENY);
        type("Bash(git push *)");
        form.sample.set("cd x && git push origin");
        stepped.settle();
        assertThat(form.explanation.get()).contains("git push");
        assertThat(form.trial.get()).startsWith("This rule covers it.");
        form.sample.set("make all");
        stepped.settle();
        assertThat(form.trial.get()).startsWith("This rule does not decide it.").contains("Bash(make *)");
    }

    @Test
    void anOutsideChangeToTheRuleInHandWaitsUntilItsFieldIsLeft() {
        open("one", RULES);
        rules.selection.pick(rules.rules().get(1));
        Supplier<OutsideChanges.Hold> hold = form.hold();
        studio.hold(hold, true);
        outside("make", "theirs");
        stepped.poll();
        assertThat(field().text.get()).isEqualTo("Bash(make *)");
        studio.hold(hold, false);
        stepped.settle();
        assertThat(field().text.get()).isEqualTo("Bash(theirs *)");
    }

    @Test
    void anyInterleavingOfKeysSnapshotsUndoAndOutsideChangesLeavesWhatWasTyped() {
        for (int seed = 0; seed < 16; seed++) {
            open("seed" + seed, RULES);
            rules.selection.pick(rules.rules().get(1));
            FormField field = field();
            studio.hold(form.hold(), true);
            var random = new Random(seed);
            var typist = new Typist(stepped, field.text.get());
            int added = 0;
            for (int turn = 0; turn < 50; turn++) {
                if (random.nextInt(8) == 0) {
                    outside("\"allow\": [\n", "\"allow\": [\n      \"Bash(new" + added++ + ")\",\n");
                    studio.refresh();
                } else {
                    typist.act(random, edit -> field.typed(edit.applyTo(field.text.get())));
                }
                assertThat(field.text.get()).as("seed %d, turn %d", seed, turn).isEqualTo(typist.expected());
                assertThat(form.field.get()).isSameAs(field);
            }
            studio.whenFresh(() -> studio.save(studio.drafts().all(), () -> {}));
            stepped.settle();
            assertThat(project.load().effective().permissions().rules())
                    .as("seed %d", seed)
                    .extracting(PermissionRule::text)
                    .hasSize(3 + added)
                    .endsWith("Bash(ls *)", typist.expected(), "Bash(pwd)");
        }
    }
}
