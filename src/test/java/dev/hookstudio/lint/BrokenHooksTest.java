package dev.hookstudio.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.cases.CaseResult;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.lint.fix.SafeFixes;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BrokenHooksTest {
    private final TestProject sample =
            new TestProject(Path.of("sample-projects/broken-hooks").toAbsolutePath());
    private final Drafts drafts = new Drafts(sample.places(), sample.studioHome());

    @Test
    void theCertainFixesAreOneStepOfUndo() {
        SafeFixes fixes = SafeFixes.of(drafts, sample.places(), new Linter(List.of()));
        assertThat(fixes.made()).hasSizeGreaterThan(5);
        fixes.applyTo(drafts);
        assertThat(drafts.all()).isNotEmpty();
        drafts.undo();
        assertThat(drafts.all()).isEmpty();
    }

    @Test
    @Tag("sandbox")
    void theQuickFixesMakeEveryCasePass() throws InterruptedException {
        assertThat(results()).anyMatch(result -> !result.passed());
        for (int i = 0; i < 20; i++) {
            LinterTest.lint(config()).stream()
                    .map(Finding::fix)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(fix -> drafts.change(fix.change()));
        }
        assertThat(LinterTest.lint(config())).isEmpty();
        assertThat(results()).flatMap(CaseResult::reasons).isEmpty();
    }

    private Configuration config() {
        return Configuration.load(sample.places(), drafts.overlay());
    }

    private List<CaseResult> results() throws InterruptedException {
        return CaseResult.run(
                new CaseFiles(config().view()).readAll(),
                new Bench(config(), TestProject.runners()),
                CannedAnswers.NONE);
    }
}
