package dev.hookstudio.protect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.Protection.Guarded;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtectCommandTest {
    private static final String LIST = "project/.claude/hooks/protections.json";

    private TestProject project;

    @BeforeEach
    void begin(@TempDir Path root) {
        project = new TestProject(root.resolve("a folder's name"));
    }

    @Test
    @Tag("sandbox")
    void whatItWritesPassesItsCasesAndLintsClean() {
        project.cli("protect", "--command", "kubectl delete", "--message", "Go through the deploy job.");
        project.cli("protect", "--command", "npm publish", "--ask", "--local");
        project.cli("protect", "--path", "migrations/");
        project.cli("protect", "--path", "*.pem", "--reading");
        project.cli("protect", "--branch", "main", "--direct");

        TestProject.Output tested = project.cli("test");
        assertThat(tested.exit()).as(tested.out() + tested.err()).isZero();
        assertThat(project.cli("lint", "--format", "json").json().path("findings"))
                .isEmpty();
        assertThat(project.load().handlers()).hasSize(2);
    }

    @Test
    void sayingItTwiceChangesNothingAndSayingItOtherwiseReplacesIt() {
        project.cli("protect", "--command", "kubectl delete");
        assertThat(project.read(TestProject.SETTINGS)).contains("Bash(kubectl delete *)");
        assertThat(project.cli("protect", "--command", " kubectl  delete").out())
                .startsWith("Nothing changed");

        project.cli("protect", "--command", "kubectl delete", "--ask");
        assertThat(Json.compact(Json.parse(project.read(LIST)).path("protections")))
                .isEqualTo("[{\"command\":\"kubectl delete\",\"ask\":true}]");
        assertThat(project.read(TestProject.SETTINGS)).doesNotContain("deny");
    }

    @Test
    void aPersonalProtectionLeavesTheTeamsFilesAloneAndIsIgnoredByGit() {
        project.cli("protect", "--path", project.places().project() + "/db/", "--local");

        assertThat(project.root().resolve(TestProject.SETTINGS)).doesNotExist();
        assertThat(project.read("project/.claude/hooks/protections.local.json")).contains("\"./db/\"");
        assertThat(project.read("project/.claude/hooks/.gitignore")).isEqualTo("protections.local.json\n");
        assertThat(project.read("project/.hook-studio/cases/local/.gitignore")).isEqualTo("*\n");
    }

    @Test
    void aListWithAMistakeIsNamedAndNothingIsWritten() {
        project.write(LIST, "{\"version\": 1, \"protections\": [\n{\"path\": \"a\", \"mesage\": \"\"}]}");

        TestProject.Output refused = project.cli("protect", "--branch", "main");
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains("protections.json:2", "did you mean \"message\"");
        assertThat(project.root().resolve(TestProject.SETTINGS)).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"--command, a && b", "--command, ''", "--command, a > b", "--branch, a b", "--path, ' '"})
    void whatCouldNeverMatchIsRefused(String option, String subject) {
        assertThat(project.cli("protect", option, subject).exit()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"origin/main, main", "refs/heads/release/2, release/2"})
    void aBranchIsStoredByItsOwnName(String typed, String stored) {
        assertThat(Protection.of(Guarded.BRANCH, typed)
                        .checked(project.places())
                        .subjects())
                .containsExactly(stored);
    }

    @ParameterizedTest
    @CsvSource({
        "migrations/, Edit(migrations/**)",
        "db/schema.sql, Edit(/db/schema.sql)",
        "./Makefile, Edit(/Makefile)",
        "/etc/hosts, Edit(//etc/hosts)",
        "~/.ssh/, Edit(~/.ssh/**)"
    })
    void aRuleCoversTheSameFiles(String path, String rule) {
        assertThat(DenyRules.of(Protection.of(Guarded.PATH, path))).containsExactly(rule);
    }

    @ParameterizedTest
    @CsvSource({
        "cd ops && sudo kubectl delete pod web, kubectl delete",
        "git push --force origin a | tail, git push --force"
    })
    void aSuggestionLeavesOutTheCallsOwnArguments(String call, String words) {
        assertThat(SuggestedProtection.from(TestProject.bash(call))).contains(Protection.of(Guarded.COMMAND, words));
    }

    @Test
    @Tag("sandbox")
    void theGateSeesARemovedRowAsAChangeOfTheHandler() {
        project.cli("protect", "--command", "make drop", "--ask");
        TestProject older = new TestProject(project.root().resolveSibling("older"));
        older.cli("protect", "--command", "make drop", "--ask");
        older.write(LIST, older.read(LIST).replace("[", "[{\"branch\": \"main\"},"));

        TestProject.Output gate =
                project.cli("replay", "--against", older.places().project().toString());
        assertThat(gate.exit()).as(gate.out() + gate.err()).isEqualTo(1);
        assertThat(gate.out()).contains("protect.sh");
    }

    @Test
    void addNeverAddsASecondCopy() {
        String[] add = {
            "add",
            "--home",
            project.places().home().toString(),
            "--file",
            project.root().resolve(TestProject.SETTINGS).toString(),
            "--event",
            "Stop",
            "--handler",
            "{\"type\": \"command\", \"command\": \"true\"}"
        };
        TestProject.bare(add);

        assertThat(TestProject.bare(add).out()).startsWith("Nothing changed");
        assertThat(project.load().handlers()).hasSize(1);
    }
}
