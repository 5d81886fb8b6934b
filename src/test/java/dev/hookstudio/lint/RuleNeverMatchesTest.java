package dev.hookstudio.lint;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleNeverMatchesTest {
    @TempDir
    Path root;

    private List<Finding> lint(TestProject project, String list, String... rules) {
        project.write(
                TestProject.SETTINGS,
                Stream.of(rules).collect(joining("\", \"", "{\"permissions\": {\"" + list + "\": [\"", "\"]}}")));
        return LinterTest.lint(project.load());
    }

    @ParameterizedTest
    @CsvSource({
        "deny, Write(src/**), Edit(src/**), true",
        "ask, WebFetch(shop.example), WebFetch(domain:shop.example), true",
        "deny, Read(/etc/ssl/**), Read(//etc/ssl/**), false",
        "allow, Write(src/**), Edit(src/**), false",
        "allow, Edit:*, Edit, false"
    })
    void aDeadRuleIsAWarningWhoseFixWritesWhatWasMeant(String list, String dead, String meant, boolean certain) {
        var project = new TestProject(root);
        List<Finding> found = lint(project, list, dead);
        assertThat(found)
                .extracting(Finding::id, Finding::severity)
                .containsExactly(tuple("rule-never-matches", Severity.WARNING));
        Fix fix = requireNonNull(found.get(0).fix());
        assertThat(fix.certain()).isEqualTo(certain);
        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(fix.change());
        assertThat(drafts.all().get(0).text())
                .isEqualTo(project.read(TestProject.SETTINGS).replace(dead, meant));
        assertThat(LinterTest.lint(Configuration.load(project.places(), drafts.overlay())))
                .isEmpty();
    }

    @Test
    void aDeadRuleBesideTheOneThatItMeansIsOnlyAHint() {
        assertThat(lint(new TestProject(root), "deny", "Write(.env)", "Edit(.env)"))
                .extracting(Finding::severity)
                .containsExactly(Severity.HINT);
    }

    @Test
    void aProjectMayHaveAFolderCalledHome() {
        var project = new TestProject(root);
        project.write("project/home/page/index.html", "");
        assertThat(lint(project, "deny", "Edit(/home/page/**)", "Read(./.env)", "Write", "Bash(npm run test:*)"))
                .isEmpty();
    }
}
