package dev.hookstudio.ui.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.Coverage;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Grants;
import dev.hookstudio.ui.Disorder;
import dev.hookstudio.ui.SteppedStudio;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class CasesViewModelTest {
    private static final String GUARD = "#!/bin/bash\nif grep -q -- '%s'; then\n  echo No. >&2\n  exit 2\nfi\nexit 0\n";

    @TempDir
    Path root;

    private TestProject project;
    private SteppedStudio stepped;
    private CasesViewModel cases;
    private CaseEdits edits;
    private Path script;

    @BeforeEach
    void open() {
        project = new TestProject(root);
        script = project.write("project/guard.sh", GUARD.formatted("--force"));
        project.hook("PreToolUse", "bash guard.sh");
        project.write(
                "project/.hook-studio/cases/a.json",
                "{\"version\": 1, \"event\": " + TestProject.bash("git push -f").input()
                        + ", \"expect\": {\"outcome\": \"denied\"}}");
        stepped = new SteppedStudio(project);
        cases = new CasesViewModel(stepped.studio());
        edits = new CaseEdits(stepped.studio(), cases);
    }

    @Test
    void nothingRunsBeforeTheUsersFirstStep() {
        pause();
        assertThat(cases.rows.get()).singleElement().matches(row -> row.trace() == null);
    }

    @Test
    void typedRowsAreDraftsOfCasesThatRunAfterAPause() {
        edits.addLines("\uFEFFgit push --force\r\n\r\n# a note\r\nRead(.env)\r\n", true, file -> {});
        edits.addLines("git  push --force", false, file -> {});
        pause();
        assertThat(cases.rows.get())
                .extracting(row -> row.source().name() + ": " + row.describe())
                .containsExactlyInAnyOrder(
                        "a: expected denied, actual asks",
                        "git push --force: denied by guard.sh",
                        "git ␣push --force: expected runs or asks, actual denied",
                        "Read(.env): expected denied, actual runs");
        assertThat(cases.summary()).isEqualTo("1 of 4 cases ok");
        assertThat(root.resolve("project/.hook-studio/cases/read-env.json")).doesNotExist();

        edits.saveAll();
        stepped.settle();
        assertThat(project.cli("test").out()).startsWith("1 passed, 3 failed.");
    }

    @Test
    void editingAListOutsideTheHookFoldersMakesResultsStale() {
        project.write("project/config/denied", "--force\n");
        type("! grep -qFf config/denied || exit 2");
        stepped.settle();
        cases.runAll();
        pause();
        assertThat(cases.summary()).isEqualTo("0 of 1 cases ok");

        project.write("project/config/denied", "push -f\n");
        stepped.studio().refresh();
        pause();
        assertThat(cases.summary()).isEqualTo("1 of 1 cases ok");
    }

    @Test
    void aRunOfAnOlderDraftNeverShows() {
        cases.runAll();
        type(GUARD.formatted("nothing"));
        cases.runStale();
        type(GUARD.formatted(" -f"));
        cases.runStale();
        Disorder.newestFirst(stepped);
        pause();
        assertThat(cases.summary()).isEqualTo("1 of 1 cases ok");
    }

    @Test
    void withANetworkADraftRunsOnlyWhenAsked() {
        cases.runAll();
        stepped.studio().runOptions().grant(Grants.NONE.withNetwork());
        stepped.settle();
        type(GUARD.formatted(" -f"));
        pause();
        assertThat(cases.rows.get()).noneMatch(row -> row.freshTrace().isPresent());
        assertThat(cases.whyNoAutoRun()).contains("network");
        cases.runAll();
        stepped.settle();
        assertThat(cases.summary()).isEqualTo("1 of 1 cases ok");
    }

    @Test
    void withWatchingSwitchedOffRowsRunAgainAndLeaveNoFootprint() {
        cases.runAll();
        stepped.settle();
        stepped.studio().runOptions().setWatched(false);
        assertThat(cases.rows.get()).noneMatch(row -> row.freshTrace().isPresent());
        pause();
        Trace trace = cases.rows.get().get(0).freshTrace().orElseThrow();
        assertThat(trace.runs().get(0).execution().evidence().footprint()).isNull();
    }

    @Test
    void theLinesOfEachRowAreKnownAfterARun() {
        cases.runAll();
        stepped.settle();
        Coverage.ScriptLines lines = cases.coverage.get().scripts().get(script);
        assertThat(lines.ran().values()).containsExactly(Set.of(2, 6));
        assertThat(lines.unreached()).containsExactly(3, 4);
        type("exit 0");
        stepped.settle();
        assertThat(cases.coverage.get().scripts()).isEmpty();
    }

    @Test
    void aCaseIsRenamedDuplicatedUpdatedAndDeletedAsStepsOfUndo() {
        edits.change(first().named("No force"));
        pause();
        edits.duplicate(first(), file -> {});
        pause();
        edits.change(first().expecting(Expectation.of(cases.rows.get().get(0).trace())));
        pause();
        assertThat(cases.rows.get())
                .extracting(row -> row.source().name() + ": " + row.describe())
                .containsExactly("No force: asks", "No force (copy): expected denied, actual asks");
        edits.delete(first().file());
        pause();
        assertThat(cases.rows.get()).hasSize(1);
        for (int step = 0; step < 4; step++) {
            stepped.studio().withDrafts(Drafts::undo);
        }
        assertThat(stepped.studio().drafts().all()).isEmpty();
    }

    @Test
    void aCaseThatCouldNeverFailIsRefused() {
        List<String> closed = new ArrayList<>();
        edits.save(null, "Empty", first().trial(), "{}", file -> closed.add("empty"));
        edits.save(null, "Blocks it", first().trial(), "{\"decision\": \"block\"}", file -> closed.add("whole"));
        stepped.settle();
        assertThat(closed).containsExactly("whole");
        assertThat(root.resolve("project/.hook-studio/cases/blocks-it.json")).exists();
        assertThat(root.resolve("project/.hook-studio/cases/empty.json")).doesNotExist();
    }

    private SavedCase first() {
        return cases.rows.get().get(0).saved().orElseThrow();
    }

    private void type(String text) {
        stepped.studio().edit(step -> step.write(script, text));
    }

    private void pause() {
        stepped.settle();
        cases.runStale();
        stepped.settle();
    }
}
