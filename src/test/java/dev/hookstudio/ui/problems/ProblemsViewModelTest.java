package dev.hookstudio.ui.problems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.fix.FixPreview;
import dev.hookstudio.model.Layer;
import dev.hookstudio.ui.SteppedStudio;
import dev.hookstudio.ui.Studio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProblemsViewModelTest {
    private static final String HANDLER = "[{\"hooks\": [{\"type\": \"command\", \"command\": \"exit 0\"}]}]";
    private static final String TWO_FAULTS =
            "{\"hooks\": {\n\"preToolUse\": " + HANDLER + ",\n\"sessionStart\": " + HANDLER + "\n}}\n";

    @TempDir
    Path root;

    private TestProject project;
    private SteppedStudio stepped;
    private Studio studio;
    private ProblemsViewModel model;

    private void open(String settings) {
        project = new TestProject(root);
        project.write(TestProject.SETTINGS, settings);
        stepped = new SteppedStudio(project);
        studio = stepped.studio();
        model = new ProblemsViewModel(studio);
        stepped.settle();
    }

    @Test
    void aFindingOnARuleNamesTheRuleAndIsFoundByIt() {
        open("""
                {"permissions": {"allow": ["Bash(done)", "Bash(fi)"]}}""");
        assertThat(model.listed.get())
                .extracting(ProblemsViewModel.ListedFinding::rule)
                .containsExactly("Bash(done)", "Bash(fi)");
        model.filter.set("(fi)");
        assertThat(model.listed.get())
                .extracting(ProblemsViewModel.ListedFinding::rule)
                .containsExactly("Bash(fi)");
    }

    @Test
    void aLatePreviewNeverStandsUnderAnotherFinding() {
        open(TWO_FAULTS);
        model.select(0);
        stepped.run(0);
        model.select(1);
        stepped.deliver();
        assertThat(model.preview.get()).isEmpty();
        model.select(0);
        model.select(1);
        while (stepped.pending() > 0) {
            stepped.step(stepped.pending() - 1);
        }
        assertThat(model.preview.get()).contains("+\"SessionStart\"").doesNotContain("+\"PreToolUse\"");
    }

    @Test
    void theSelectionStaysWithItsFindingWhenOthersComeBeforeIt() {
        open(TWO_FAULTS);
        model.select(1);
        project.write(TestProject.SETTINGS, TWO_FAULTS.replace("{\n", "{\n\"stop\": " + HANDLER + ",\n"));
        stepped.poll();
        assertThat(model.selectedIndex()).isEqualTo(2);
        assertThat(model.preview.get()).contains("+\"SessionStart\"");
    }

    @Test
    void safeFixesAreListedFirstAndThenAreOneStepOfUndo() {
        open(TWO_FAULTS);
        List<ProblemsViewModel.PlannedFixes> plans = new ArrayList<>();
        model.planSafeFixes(plans::add);
        stepped.settle();
        assertThat(plans.get(0).fixes().made()).hasSize(2);
        assertThat(studio.drafts().all()).isEmpty();
        model.apply(plans.get(0));
        stepped.settle();
        assertThat(model.emptiness.get()).isEqualTo(ProblemsViewModel.Emptiness.SOUND);
        studio.withDrafts(Drafts::undo);
        assertThat(studio.drafts().all()).isEmpty();
    }

    @Test
    void lateFixesDoNotOverwriteWhatWasTypedMeanwhile() {
        open(TWO_FAULTS);
        Path file = root.resolve(TestProject.SETTINGS);
        model.planSafeFixes(model::apply);
        model.applyFix();
        studio.edit(step -> step.write(file, "\n" + TWO_FAULTS));
        stepped.settle();
        assertThat(studio.drafts().text(file)).contains("\n" + TWO_FAULTS);
        assertThat(stepped.messages()).hasSize(2).anyMatch(message -> message.contains("none was applied"));
    }

    @Test
    void anIgnoredFindingMovesToItsOwnListAndBack() {
        open(TWO_FAULTS);
        Finding finding = model.listed.get().get(0).finding();
        model.ignore(finding, "On purpose");
        stepped.settle();
        model.showIgnored.set(true);
        assertThat(model.listed.get())
                .extracting(one -> one.finding().message())
                .containsExactly(finding.message());
        model.stopIgnoring(finding);
        stepped.settle();
        assertThat(model.listed.get()).isEmpty();
    }

    @Test
    void aCaseThatCannotBeReadIsNamedAtOnceAndTheProjectIsNotCalledSound() throws IOException {
        open("{}");
        Path link = Files.createSymbolicLink(
                Files.createDirectories(project.places().studioDir().resolve("cases"))
                        .resolve("lost.json"),
                root.resolve("nowhere"));
        stepped.poll();
        assertThat(studio.snapshot().get().readErrors())
                .singleElement()
                .asString()
                .contains("lost.json");
        assertThat(studio.snapshot().get().cases()).extracting(CaseFile::file).contains(link);
        assertThat(model.emptiness.get()).isNotEqualTo(ProblemsViewModel.Emptiness.SOUND);
        Files.delete(link);
        stepped.poll();
        assertThat(model.emptiness.get()).isEqualTo(ProblemsViewModel.Emptiness.SOUND);
    }

    @Test
    void aDamagedStoreOfSwitchedOffHandlersLeavesTheProjectUnchecked() {
        open("{}");
        project.write("home/.hook-studio-user/parked.json", "{");
        stepped.poll();
        assertThat(model.emptiness.get()).isEqualTo(ProblemsViewModel.Emptiness.UNCHECKED);
    }

    @Test
    void aSettingsFileThatBecomesADeadLinkIsNamedAtOnce() throws IOException {
        open("{}");
        Files.createSymbolicLink(project.places().settings(Layer.LOCAL), root.resolve("nowhere"));
        stepped.poll();
        assertThat(studio.snapshot().get().readErrors())
                .singleElement()
                .asString()
                .contains("settings.local.json");
        assertThat(model.emptiness.get()).isNotEqualTo(ProblemsViewModel.Emptiness.SOUND);
    }

    @Test
    void anyOrderOfKeysSnapshotsAndResultsEndsWithTheSelectedFindingsPreview() {
        open(TWO_FAULTS);
        var random = new Random(12);
        for (int round = 0; round < 10; round++) {
            model.filter.set("");
            for (char key : "sessionS".toCharArray()) {
                model.filter.set(model.filter.get() + key);
                project.write(TestProject.SETTINGS, "\n".repeat(random.nextInt(3)) + TWO_FAULTS);
                studio.refresh();
                if (stepped.pending() > 0) {
                    stepped.run(random.nextInt(stepped.pending()));
                }
                if (random.nextBoolean()) {
                    stepped.deliver();
                }
            }
            stepped.settle();
            assertThat(model.listed.get()).hasSize(1);
            assertThat(model.preview.get())
                    .isEqualTo(FixPreview.of(model.listed.get().get(0).finding().fix(), studio.config()))
                    .contains("+\"SessionStart\"");
        }
    }
}
