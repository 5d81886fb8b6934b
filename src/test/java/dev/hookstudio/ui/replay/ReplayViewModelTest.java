package dev.hookstudio.ui.replay;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.replay.Sessions;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.ui.Disorder;
import dev.hookstudio.ui.SteppedStudio;
import dev.hookstudio.ui.common.widgets.Tone;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class ReplayViewModelTest {
    @TempDir
    Path root;

    private TestProject project;
    private SteppedStudio stepped;
    private ReplayViewModel model;
    private BrowseViewModel browse;

    @BeforeEach
    void open() {
        project = new TestProject(root);
        project.hook("PreToolUse", "exit 2");
        stepped = new SteppedStudio(project);
        model = new ReplayViewModel(stepped.studio());
        browse = new BrowseViewModel(stepped.studio().work(), model);
        model.open(log("monday", "ls", "git push", "pwd"));
        stepped.settle();
    }

    @AfterEach
    void close() {
        model.close();
    }

    @Test
    void aHistoryOpensOnItsLatestDenialWhicheverFileHoldsIt() {
        String denial = """
                {"type":"assistant","sessionId":"%1$s","timestamp":"%2$s","message":{"content":[{"type":"tool_use","id":"%1$s","name":"Bash","input":{"command":"%1$s"}}]}}
                {"type":"user","sessionId":"%1$s","timestamp":"%2$s","message":{"content":[{"type":"tool_result","tool_use_id":"%1$s","is_error":true,"content":"PreToolUse:Bash hook error: No."}]}}
                """;
        project.write("history/a.jsonl", denial.formatted("late", "2026-01-05T12:00:00Z"));
        project.write("history/b.jsonl", denial.formatted("early", "2026-01-05T10:00:00Z"));
        model.open(root.resolve("history"));
        stepped.settle();
        assertThat(browse.step.get().event().command()).isEqualTo("late");
    }

    @Test
    void acceptingWritesTheFileAndComparesAgain() throws Exception {
        new Sessions(project).shell("commit; settings 'del(.hooks)'");
        model.baseline.set(new Baseline(Baseline.BaselineKind.GIT_REF, "HEAD"));
        stepped.studio().refresh();
        stepped.settle();
        model.run();
        stepped.settle();
        assertThat(model.canAccept()).isTrue();

        model.accept("It was a trial");
        stepped.settle();

        assertThat(project.read("project/.hook-studio/accepted.json")).contains("It was a trial");
        assertThat(model.gate().orElseThrow().verdict()).isEqualTo("Passes: 1 accepted.");
        assertThat(model.canAccept()).isFalse();
    }

    @Test
    void theRecordingThatWasOpenedLastIsShownWhicheverIsReadFirst() {
        model.open(log("first", "one", "two"));
        model.open(log("second", "three"));
        Disorder.newestFirst(stepped);
        assertThat(model.results.get().rows()).extracting(StepRow::subject).containsExactly("three");
        assertThat(browse.listing.get().total()).isEqualTo(1);
        assertThat(model.running.get()).isFalse();
    }

    @Test
    void theDetailsAreOfTheRowThatWasSelectedLast() {
        browse.selected.set(0);
        browse.selected.set(2);
        Disorder.newestFirst(stepped);
        assertThat(browse.step.get().event().subject()).isEqualTo("pwd");
    }

    @Test
    void runningAgainKeepsTheSelectionAndAnotherRecordingDropsIt() {
        browse.selected.set(1);
        model.run();
        stepped.settle();
        assertThat(browse.step.get().event().subject()).isEqualTo("git push");
        assertThat(browse.step.get().trace().decision()).isEqualTo(Decision.BLOCK);
        model.open(log("tuesday", "a", "b"));
        stepped.settle();
        assertThat(browse.step.get()).isNull();
    }

    @Test
    void aLostBlockIsAWarningThatNamesItsHandlerAndOffersBothResults() {
        stepped.studio().edit(step -> step.write(project.places().settings(Layer.PROJECT), "{}\n"));
        model.run();
        stepped.settle();
        browse.nextNotable();
        stepped.settle();
        var comparison = new Comparison(browse.step.get());
        assertThat(RowFormats.tone(StepRow.of(browse.step.get()))).isEqualTo(Tone.UNKNOWN);
        assertThat(comparison.formerDecider().map(Handler::name)).hasValue("exit 2");
        assertThat(comparison.choices())
                .extracting(result -> result.trace().decision())
                .containsExactly(Decision.BLOCK, Decision.NONE);
    }

    @Test
    void aTypedFilterSurvivesAnyInterleavingAndIsTheOneThatIsListed() {
        browse.selected.set(1);
        model.mode.set(ReplayViewModel.RunMode.MATCH_ONLY);
        for (int seed = 0; seed < 12; seed++) {
            var random = new Random(seed);
            String text = "tool:Bash \"git push\"";
            browse.query.set("");
            for (String key : text.split("(?<=.)(?=.)", -1)) {
                browse.query.set(browse.query.get() + key);
                Disorder.disturb(stepped, project, random);
                if (random.nextInt(10) == 0) {
                    model.run();
                }
            }
            stepped.settle();
            assertThat(browse.query.get()).as("seed %d", seed).isEqualTo(text);
            assertThat(browse.listing.get().matching()).as("seed %d", seed).isEqualTo(1);
            assertThat(browse.step.get().event().subject()).as("seed %d", seed).isEqualTo("git push");
        }
    }

    private Path log(String name, String... commands) {
        return project.write(
                name + ".jsonl",
                Stream.of(commands)
                        .map(command -> TestProject.bash(command).input() + "\n")
                        .collect(joining()));
    }
}
