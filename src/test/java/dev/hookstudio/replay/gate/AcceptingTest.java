package dev.hookstudio.replay.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.replay.Sessions;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A pull request that stops blocking {@code npm publish}, on purpose. */
@Tag("sandbox")
class AcceptingTest {
    private static final String FILE = "project/.hook-studio/accepted.json";
    private static final String LOOSEN = "sed -i 's/|publish//' .claude/guard.sh";

    private final TestProject project;
    private final Sessions sessions;

    AcceptingTest(@TempDir Path root) throws Exception {
        project = new TestProject(root);
        sessions = new Sessions(project);
        sessions.shell("""
                guard <<<'! grep -qE -- "--force|publish" || exit 2'
                corpus 'git push --force' 'npm publish'
                commit
                """ + LOOSEN);
    }

    @Test
    void anAcceptedChangePassesAndIsStillShownButAFurtherOneIsNotCovered() throws Exception {
        assertThat(accept("Releases are made by hand").exit()).isZero();

        TestProject.Output passed = project.cli("replay", "--against", "HEAD", "--format", "markdown");
        assertThat(passed.exit()).isZero();
        assertThat(passed.out()).contains("Lost protection, accepted", "Releases are made by hand", "npm publish");

        sessions.shell("sed -i s/force/froce/ .claude/guard.sh");
        assertThat(compare().exit()).isEqualTo(1);
    }

    @Test
    void anEntryIsSpentOnceItIsMergedAndIsDroppedAtTheNextWrite() throws Exception {
        accept("The first time");
        sessions.shell("commit; git checkout -q HEAD~1 .claude/guard.sh; commit; " + LOOSEN);
        assertThat(compare().exit()).isEqualTo(1);

        accept("The second time");
        assertThat(project.read(FILE)).contains("The second time").doesNotContain("The first time");
        assertThat(compare().exit()).isZero();
    }

    @Test
    void whatIsUntestedIsAcceptedBesideAnEarlierEntry() throws Exception {
        accept("Releases are made by hand");
        sessions.shell("hook 'exit 2' Stop");
        JsonNode summary = Json.parse(project.cli("replay", "--against", "HEAD", "--format", "json")
                        .out()
                        .lines()
                        .reduce("", (earlier, later) -> later))
                .path("summary");
        assertThat(summary.at("/untested/0/why").asText()).isEqualTo("No event reaches it");
        assertThat(summary.at("/untested/0/file").asText()).endsWith("settings.json");

        accept("Tried by hand");
        assertThat(Json.parse(project.read(FILE)).findValuesAsText("reason"))
                .containsExactly("Releases are made by hand", "Tried by hand");
        assertThat(compare().out()).startsWith("Passes: 2 accepted.");
    }

    @Test
    void anEntryHoldsInAnotherCloneAfterTheBaseHasMovedOn() throws Exception {
        sessions.shell("git checkout -qb feature");
        accept("Releases are made by hand");
        sessions.shell("""
                commit; git checkout -q main
                settings '.permissions.deny = ["Bash(rm *)"]'; echo 1 >app.js; commit
                git checkout -q feature
                """);
        assertThat(project.cli("replay", "--against", "main").err())
                .contains("main has commits that this branch lacks");

        sessions.shell("""
                git checkout -q main; git merge -q --no-ff -m merged feature
                git clone -q --depth=2 "file://$PWD" ../clone
                cd ..; mv project first; mv clone project
                """);
        TestProject.Output merged = project.cli("replay", "--against", "HEAD^");
        assertThat(merged.out()).as(merged.err()).startsWith("Passes: 1 accepted.");
        assertThat(merged.err()).isEmpty();
    }

    @Test
    void anEntryThatIsMergedFailsNoLaterPullRequestAndCoversNoRevert() throws Exception {
        accept("Releases are made by hand");
        sessions.shell("commit; echo more >README.md");
        assertThat(compare().out()).startsWith("Passes: no handler");

        sessions.shell("git checkout -q HEAD~1 .claude/guard.sh");
        assertThat(compare().out()).startsWith("Fails: 1 change.");
    }

    @Test
    void anEntryHoldsNoPasswordOfAnInlineHook() throws Exception {
        sessions.shell("hook 'mysql -pswordfish' Stop");
        accept("Tried by hand");

        assertThat(project.read(FILE)).contains("mysql").doesNotContain("swordfish");
    }

    @Test
    void aFileThatIsBrokenOrFromALaterReleaseIsRefusedAndKept() {
        project.write(FILE, "{\"version\": 1, \"accepted\": [\n{\"what\": \"a guard\"}]}");
        assertThat(compare().err()).contains("accepted.json:2", "reason");

        project.write(FILE, "{\"version\": 2}");
        assertThat(accept("Meant").err()).contains("a later release");
        assertThat(project.read(FILE)).isEqualTo("{\"version\": 2}");
    }

    @Test
    void nothingIsWrittenWithoutAReasonOrADifference() throws Exception {
        assertThat(accept(" ").exit()).isEqualTo(2);
        sessions.shell("commit");
        assertThat(accept("Meant").out()).startsWith("Nothing needs accepting");
        assertThat(project.root().resolve(FILE)).doesNotExist();
    }

    private TestProject.Output accept(String reason) {
        return project.cli("accept", "--against", "HEAD", "--reason", reason);
    }

    private TestProject.Output compare() {
        return project.cli("replay", "--against", "HEAD");
    }
}
