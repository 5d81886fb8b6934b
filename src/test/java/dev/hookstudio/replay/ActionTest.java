package dev.hookstudio.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The GitHub action's script, in a shallow clone with an empty home. */
@Tag("sandbox")
class ActionTest {
    private record Job(int exit, String log, String summary) {}

    private final Path root;
    private final TestProject project;

    ActionTest(@TempDir Path root) throws Exception {
        this.root = root;
        project = new TestProject(root);
        var sessions = new Sessions(project);
        sessions.guard("--force");
        project.cli(
                "corpus",
                sessions.log(Sessions.call("a", "ls"), Sessions.call("a", "git push --force"))
                        .toString());
        program(
                "hook-studio",
                "exec " + Words.shellQuoted(System.getProperty("java.home") + "/bin/java")
                        + " -XX:TieredStopAtLevel=1 -cp " + Words.shellQuoted(System.getProperty("java.class.path"))
                        + " dev.hookstudio.Main \"$@\"");
        Job made = shell("""
set -e; cd project; git init -q -b main; git add -A
commit() { git -c user.name=test -c user.email=test@example.invalid commit -qam "$1"; }
commit guarded
git checkout -qb harmless; echo '# A remark' >>.claude/hooks/guard.sh; commit harmless
git checkout -qb disarmed; printf '#!/bin/sh\\nexit 0\\n' >.claude/hooks/guard.sh; commit disarmed
""");
        assertThat(made.exit()).as(made.log()).isZero();
    }

    @Test
    void aDisarmedGuardFailsTheJobAndTheSummaryNamesTheCall() throws Exception {
        Job job = check("disarmed");

        assertThat(job.exit()).as(job.log()).isEqualTo(1);
        assertThat(job.summary()).contains("Lint: passed", "Cases: passed", "Comparison: failed", "git push --force");
    }

    @Test
    void aHarmlessChangePasses() throws Exception {
        Job job = check("harmless");

        assertThat(job.exit()).as(job.log()).isZero();
        assertThat(job.summary()).contains("Comparison: passed", "2 events");
    }

    @ParameterizedTest
    @ValueSource(strings = {"merge", "harmless"})
    void aRerunDoesNotBlameAPullRequestForLaterCommitsOnMain(String checkedOut) throws Exception {
        Job moved = shell("""
                set -e; cd project; git config user.name test; git config user.email test@example.invalid
                git checkout -qb merge main; git merge -q --no-ff -m merge harmless
                git tag start main; git checkout -q main; git commit -q --allow-empty -m later
                git rev-parse start
                """);
        program("hook-studio", "echo \"$@\"");

        assertThat(check(checkedOut).log()).contains("--against " + moved.log().strip());
    }

    @Test
    void theBaseIsNotComparedWithItself() throws Exception {
        program("hook-studio", "exit 0");
        Job job = check("main");

        assertThat(job.exit()).isEqualTo(2);
        assertThat(job.summary()).contains("nothing could differ");
    }

    @Test
    void aRefusalByAppArmorGetsItsRemedy() throws Exception {
        program("hook-studio", "[ \"$1\" != doctor ]");
        program("sysctl", "echo 1");
        Job job = check("harmless");

        assertThat(job.exit()).isEqualTo(2);
        assertThat(job.summary()).contains("sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0");
    }

    private Job check(String branch) throws Exception {
        return shell("git clone -q --depth 1 -b " + branch + " \"file://$PWD/project\" clone && cd clone && BASE=main "
                + Words.shellQuoted(Path.of(".github/actions/check/check.sh")
                        .toAbsolutePath()
                        .toString()) + " --home \"$HOME\" --managed-dir \"$HOME/managed\"");
    }

    private void program(String name, String body) {
        assertThat(project.write("bin/" + name, "#!/bin/sh\n" + body + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private Job shell(String script) throws Exception {
        Path summary = project.write("summary.md", "");
        var shell =
                new ProcessBuilder("sh", "-c", script).directory(root.toFile()).redirectErrorStream(true);
        shell.environment()
                .putAll(Map.of(
                        "HOME",
                        Files.createDirectories(root.resolve("empty")).toString(),
                        "PATH",
                        root.resolve("bin") + ":" + System.getenv("PATH"),
                        "GITHUB_STEP_SUMMARY",
                        summary.toString()));
        Process process = shell.start();
        String log = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Job(process.waitFor(), log, Files.readString(summary));
    }
}
