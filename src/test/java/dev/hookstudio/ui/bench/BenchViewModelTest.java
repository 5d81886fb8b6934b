package dev.hookstudio.ui.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.permission.OrderStep;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.ui.Disorder;
import dev.hookstudio.ui.SteppedStudio;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class BenchViewModelTest {
    @TempDir
    Path root;

    private TestProject project;
    private SteppedStudio stepped;
    private BenchViewModel model;

    @BeforeEach
    void open() {
        project = new TestProject(root);
        project.write(TestProject.SETTINGS, """
                {"hooks": {"PreToolUse": [
                  {"matcher": "Bash", "hooks": [
                    {"type": "command", "command": "exit 2"},
                    {"type": "command", "command": "true", "if": "Bash(git push *)"}]},
                  {"matcher": "Write", "hooks": [{"type": "command", "command": "echo"}]}]}}
                """);
        stepped = new SteppedStudio(project);
        model = new BenchViewModel(stepped.studio());
    }

    @Test
    void testingAHandlerKeepsAnInputThatReachesItWithItsResult() {
        type("rm -rf build");
        model.run(null, null);
        stepped.settle();
        model.test(handler(0));
        stepped.settle();
        assertThat(model.input.trial().event().subject()).isEqualTo("rm -rf build");
        assertThat(model.result.get().trace().decision()).isEqualTo(Decision.BLOCK);
    }

    @Test
    void anInputGivesWayOnlyToASampleThatDoesBetter() {
        type("git pull");
        model.test(handler(1));
        stepped.settle();
        assertThat(model.input.trial().event().subject()).isEqualTo("git pull");
        model.test(handler(2));
        stepped.settle();
        assertThat(model.input.trial().event().tool()).isEqualTo("Write");
    }

    @Test
    void aResultIsStaleOnceTheInputOrAHookChangesEvenDuringTheRun() {
        type("ls");
        model.run(null, null);
        type("pwd");
        stepped.settle();
        assertThat(model.isStale()).isTrue();
        type("ls");
        assertThat(model.isStale()).isFalse();
        project.hook("PreToolUse", "true");
        stepped.studio().refresh();
        stepped.settle();
        assertThat(model.isStale()).isTrue();
    }

    @Test
    void theModeIsTheSettingsUntilOneIsPickedAndThenOutlastsAChangeOfTool() {
        project.write(TestProject.SETTINGS, "{\"permissions\": {\"defaultMode\": \"dontAsk\"}}");
        model.run(null, null);
        stepped.settle();
        assertThat(model.input.mode()).isEmpty();
        assertThat(model.result.get().trace().ruling()).map(Ruling::callVerdict).contains(CallVerdict.DENIED);

        model.input.setMode("acceptEdits");
        assertThat(model.isStale()).isTrue();
        model.sample(Catalogue.get("PreToolUse"), "Write");
        assertThat(model.input.mode()).isEqualTo("acceptEdits");
        model.input.setMode("");
        assertThat(model.input.eventText.get()).doesNotContain(Trial.MODE);
    }

    @Test
    void everyModeIsJudgedFromOneRunAndPickingOneAsksTheHooksAgain() {
        project.hook("PreToolUse", "grep -q bypassPermissions && exit 2; exit 0");
        model.run(null, null);
        stepped.settle();
        assertThat(model.result.get().modes().values())
                .extracting(trace -> trace.ruling().orElseThrow().callVerdict())
                .containsExactly(
                        CallVerdict.ASKS,
                        CallVerdict.ASKS,
                        CallVerdict.UNKNOWN,
                        CallVerdict.UNKNOWN,
                        CallVerdict.DENIED,
                        CallVerdict.RUNS);

        assertThat(ModesLink.describe(model.result.get()))
                .isEqualTo("Runs in bypassPermissions; denied in dontAsk; unknown in plan, auto");

        model.runIn(PermissionMode.BYPASS);
        stepped.settle();
        assertThat(model.result.get().trace().ruling()).map(Ruling::step).contains(OrderStep.HOOK_BLOCKS);
        assertThat(model.isStale()).isFalse();
    }

    @Test
    void anotherToolTypedAsACommandRunsAsThatToolInTheSameMode() {
        model.input.setMode("plan");
        type("Read(.env)");
        model.run(null, null);
        stepped.settle();
        assertThat(model.result.get().trace().event().toolPath())
                .contains(project.places().project() + "/.env");
        assertThat(model.input.typed()).contains(".env");
        assertThat(model.input.mode()).isEqualTo("plan");
        assertThat(model.input.optionsSet()).isOne();
        type("~/.ssh/config");
        assertThat(model.input.trial().event().toolPath())
                .contains(project.places().home() + "/.ssh/config");
    }

    @Test
    void anEventTypedAsJsonRunsAsThatEventAndABrokenOneStaysInTheField() {
        type("{\"hook_event_name\": 5}");
        model.run(null, null);
        stepped.settle();
        assertThat(stepped.messages()).singleElement().asString().contains("hook_event_name");
        assertThat(model.input.typed()).contains("{\"hook_event_name\": 5}");

        type("{\"hook_event_name\": \"UserPromptSubmit\", \"prompt\": \"Hello\"}");
        model.run(null, null);
        stepped.settle();
        assertThat(model.result.get().trace().event().name()).isEqualTo("UserPromptSubmit");
        assertThat(model.input.typed()).contains("Hello");
    }

    @Test
    void aCaseThatHasRunOpensWithItsOutcomeInEveryMode() throws Exception {
        Trace known = project.run(TestProject.bash("first"));
        model.open(writeCase("first"), Optional.of(known));
        stepped.settle();
        assertThat(model.result.get().modes()).containsOnlyKeys(PermissionMode.values());
    }

    @Test
    void aLateResultIsNotShownForAnotherEvent() {
        model.run(null, null);
        model.sample(Catalogue.get("Stop"), "");
        stepped.settle();
        assertThat(model.result.get()).isNull();
        assertThat(model.running.get()).isFalse();
    }

    @Test
    void aLateResultOfAnotherCaseIsNotShown() throws Exception {
        model.open(writeCase("first"), Optional.of(project.run(TestProject.bash("first"))));
        model.open(writeCase("second"), Optional.empty());
        Disorder.newestFirst(stepped);
        assertThat(model.input.trial().event().subject()).isEqualTo("second");
        assertThat(model.result.get()).isNull();
    }

    @Test
    void anOpenCaseThatBreaksOnDiskSaysWhyAndLeavesTheInput() {
        model.open(writeCase("first"), Optional.empty());
        stepped.settle();
        type("mine");
        project.write("project/.hook-studio/cases/first.json", "{");
        stepped.studio().refresh();
        stepped.settle();
        assertThat(model.openCase.get().problem()).contains("first.json");
        assertThat(model.input.trial().event().subject()).isEqualTo("mine");
    }

    @Test
    void typedTextSurvivesAnyInterleavingOfSnapshotsOutsideChangesAndLateInputs() {
        CaseFile saved = writeCase("saved");
        Handler onWrite = handler(2);
        for (int seed = 0; seed < 12; seed++) {
            var random = new Random(seed);
            if (random.nextBoolean()) {
                model.test(onWrite);
            } else {
                model.open(saved, Optional.empty());
            }
            type("");
            int loads = model.loads.get();
            String text = "git \"推送\" \\ -f";
            for (String key : text.split("(?<=.)(?=.)", -1)) {
                type(model.input.trial().event().subject() + key);
                Disorder.disturb(stepped, project, random);
            }
            stepped.settle();
            assertThat(model.input.trial().event().subject())
                    .as("seed %d", seed)
                    .isEqualTo(text);
            assertThat(model.loads.get()).as("the form is not made again").isEqualTo(loads);
        }
    }

    private CaseFile writeCase(String command) {
        Path file = project.write(
                "project/.hook-studio/cases/" + command + ".json",
                "{\"version\": 1, \"event\": " + TestProject.bash(command).input()
                        + ", \"expect\": {\"decision\": \"block\"}}");
        return new CaseFile(file, new CaseFiles(project.load().view()).read(file), "");
    }

    private Handler handler(int index) {
        return stepped.studio().config().handlers().get(index);
    }

    private void type(String text) {
        model.input.type(text);
    }
}
