package dev.hookstudio.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyncTest {
    private static final String OWN_SETTINGS = """
            {
            \t"permissions": {"deny": ["Bash(make drop)", "Read(.env)"]}
            }
            """;
    private static final String TEAM_SETTINGS = """
            {
              "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
                {"type": "command", "command": "\\"$CLAUDE_PROJECT_DIR\\"/.claude/hooks/guard.sh", "timeout": 5}
              ]}]},
              "permissions": {"deny": ["Bash(npm publish *)", "Read(.env)"]}
            }
            """;
    private static final String GUARD = ".claude/hooks/guard.sh";

    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
        project.write(TestProject.SETTINGS, OWN_SETTINGS);
        project.write("team/.claude/settings.json", TEAM_SETTINGS);
        project.write("team/" + GUARD, """
                #!/bin/bash
                ! grep -q -e --force || exit 2
                """);
    }

    @Test
    @Tag("sandbox")
    void anotherProjectsGuardWorksHereAndFollowsItsSource() throws Exception {
        assertThat(sync().exit()).isZero();
        assertThat(isBlocked("git push --force")).isTrue();
        assertThat(project.read(TestProject.SETTINGS)).contains("make drop", "npm publish");

        project.write("team/" + GUARD, "#!/bin/bash\n! grep -q -e --hard || exit 2\n");
        assertThat(sync("--check").exit()).isOne();
        assertThat(sync().out()).contains("Update " + GUARD);
        assertThat(isBlocked("git reset --hard")).isTrue();
    }

    @Test
    void syncingTwiceChangesNothingAndNamesNoPathOfThisMachine() throws IOException {
        sync();
        Map<String, String> first = files();
        assertThat(sync().out()).contains("In step");
        assertThat(sync("--check").exit()).isZero();
        assertThat(files()).isEqualTo(first);
        assertThat(first.values())
                .noneMatch(text -> text.contains(project.root().toString()));
    }

    @Test
    void checkingWritesNothing() throws IOException {
        assertThat(sync("--check").exit()).isOne();
        assertThat(files()).containsOnlyKeys(".claude/settings.json");
    }

    @Test
    void whatTheSourceDropsIsRemovedAndWhatWasHereBeforeStays() throws IOException {
        sync();
        project.write("team/.claude/settings.json", "{}");
        assertThat(sync().exit()).isZero();
        assertThat(files()).containsOnlyKeys(".claude/settings.json", SyncRecord.FILE);
        assertThat(project.read(TestProject.SETTINGS)).isEqualTo(OWN_SETTINGS);
    }

    @Test
    void aChangedHandlerReplacesTheOneThatWasTaken() {
        sync();
        project.write("team/.claude/settings.json", TEAM_SETTINGS.replace("5}", "9}"));
        assertThat(sync().out()).contains("Update the handler");
        assertThat(project.load().handlers())
                .singleElement()
                .matches(one -> one.fields().path("timeout").asInt() == 9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--force", "npm publish", "\"Bash\""})
    void anEditOfSomethingTakenIsNamedAndNothingIsWritten(String edited) throws IOException {
        sync();
        for (String file : new String[] {"project/" + GUARD, TestProject.SETTINGS}) {
            project.write(file, project.read(file).replace(edited, edited.replaceFirst("[a-z]", "x")));
        }
        project.write("team/.hook-studio/cases/new.json", "{}");
        Map<String, String> before = files();
        TestProject.Output refused = sync();
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains(edited.equals("npm publish") ? edited : "guard.sh", "edited");
        assertThat(sync("--check").exit()).isOne();
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void otherLineEndsOrAnEditThatTheSourceMadeTooAreNoConflict() {
        sync();
        project.write("project/" + GUARD, project.read("project/" + GUARD).replace("\n", "\r\n"));
        assertThat(sync("--check").exit()).isZero();

        project.write("project/" + GUARD, "#!/bin/sh\nexit 2\n");
        project.write("team/" + GUARD, "#!/bin/sh\nexit 2\n");
        assertThat(sync().exit()).isZero();
        project.write("team/" + GUARD, "#!/bin/sh\nexit 0\n");
        assertThat(sync().out()).contains("Update " + GUARD);
    }

    @Test
    void aFormatterThatIndentsACaseAnewHasNotEditedIt() {
        project.write("team/.hook-studio/cases/a.json", "{\"name\": \"a\"}");
        sync();
        project.write("project/.hook-studio/cases/a.json", "{\n\t\"name\": \"a\"\n}\n");
        assertThat(sync("--check").exit()).isZero();

        project.write("project/.hook-studio/cases/a.json", "{\"name\": \"b\"}");
        assertThat(sync("--check").out()).contains("a.json was edited here");
    }

    @Test
    void aDifferentFileOfTheSameNameIsNeverOverwritten() throws IOException {
        project.write("project/" + GUARD, "#!/bin/sh\n# mine\n");
        Map<String, String> before = files();
        assertThat(sync().err()).contains(GUARD + " is here already");
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void whatAScriptLoadsTravelsWithItButSecretsAndPersonalFilesDoNot() throws IOException {
        project.write("team/" + GUARD, """
                #!/bin/bash
                here=$(dirname "$0")
                source "$here/lib/common.sh"
                source "$CLAUDE_PROJECT_DIR/.env"
                for check in "$here"/checks/*.sh; do bash "$check"; done
                grep -q -f "$here/banned words.txt" -f "$CLAUDE_PROJECT_DIR/config/banned.txt" && exit 2
                [ "$1" = "$CLAUDE_PROJECT_DIR/db/schema.sql" ] && echo denied >> "$here/audit.log"
                """);
        String[] taken = {
            ".claude/hooks/lib/common.sh",
            ".claude/hooks/checks/a.sh",
            ".claude/hooks/banned words.txt",
            "config/banned.txt",
            ".hook-studio/cases/a.json"
        };
        String[] left = {
            ".env",
            "db/schema.sql",
            ".claude/hooks/audit.log",
            ".claude/hooks/unused.sh",
            ".hook-studio/cases/local/a.json"
        };
        Stream.concat(Stream.of(taken), Stream.of(left)).forEach(name -> project.write("team/" + name, "true\n"));
        assertThat(sync().out()).contains(".env is not taken");
        assertThat(files()).containsKeys(taken).doesNotContainKeys(left);
    }

    @Test
    void aScriptThatALocalHandlerUsesOutlivesItsSource() {
        sync();
        project.write("project/.claude/settings.local.json", TEAM_SETTINGS);
        project.write("team/.claude/settings.json", "{}");
        assertThat(sync().out()).contains("stays since this project uses it");
        assertThat(project.places().project().resolve(GUARD)).exists();
    }

    @Test
    @Tag("sandbox")
    void protectionsAreMergedByRowAndOwnOnesKeepTheirScript() throws Exception {
        protect("team", "--branch", "main");
        sync();
        protect("project", "--path", "migrations/");
        protect("team", "--command", "kubectl delete");
        assertThat(sync().exit()).isZero();
        assertThat(project.cli("test").exit()).isZero();

        project.write("team/.claude/settings.json", "{}");
        Files.delete(project.root().resolve("team/.claude/hooks/protections.json"));
        assertThat(sync().exit()).isZero();
        assertThat(isBlocked("git rm migrations/1.sql")).isTrue();
        assertThat(isBlocked("kubectl delete pod web")).isFalse();
    }

    @Test
    void aSourceIsKnownInAFolderOfAnotherNameAndASecondSourceLeavesItAlone() throws IOException {
        sync();
        project.write("ops/.claude/settings.json", "{\"permissions\": {\"deny\": [\"Bash(helm uninstall *)\"]}}");
        project.cli("sync", project.root().resolve("ops").toString());
        assertThat(project.read(TestProject.SETTINGS)).contains("npm publish", "helm uninstall");

        Path moved = Files.move(project.root().resolve("team"), project.root().resolve("checkout"));
        project.write("checkout/" + GUARD, "#!/bin/sh\nexit 2\n");
        assertThat(project.cli("sync", moved.toString()).out()).contains("Update " + GUARD);
        assertThat(Json.keys(
                        Json.parse(project.read("project/" + SyncRecord.FILE)).path("from")))
                .containsExactly("team", "ops");
    }

    @Test
    void noLinkOrClimbIsFollowedOutOfTheSource() throws IOException {
        Path script = project.root().resolve("team/" + GUARD);
        Files.createSymbolicLink(script, Files.move(script, project.root().resolve("guard.sh")));
        assertThat(sync().err()).contains("leads out of");

        project.write("team/.claude/settings.json", TEAM_SETTINGS.replace(GUARD, "../guard.sh"));
        assertThat(sync().err()).contains("leads out of");
        assertThat(files()).containsOnlyKeys(".claude/settings.json");
    }

    @Test
    void nothingIsWrittenThroughALinkOrRemovedOutsideThisProject() throws IOException {
        Path elsewhere = Files.createDirectory(project.root().resolve("elsewhere"));
        Path link = Files.createSymbolicLink(project.places().project().resolve(".claude/hooks"), elsewhere);
        assertThat(sync().err()).contains("leads out of");
        assertThat(elsewhere).isEmptyDirectory();

        Files.delete(link);
        sync();
        String record = "project/" + SyncRecord.FILE;
        project.write(record, project.read(record).replace('"' + GUARD, "\"../team/" + GUARD));
        assertThat(sync().err()).contains("synced.json:", "plain path");
    }

    @Test
    void aSourceThatIsBrokenEmptyOrTiedToItsFolderIsRefused() throws IOException {
        sync();
        Map<String, String> before = files();
        project.write("team/.claude/settings.json", "{\"hooks\": ");
        assertThat(sync().err()).contains("settings.json:1");
        project.write(
                "team/.claude/settings.json",
                TEAM_SETTINGS.replace("$CLAUDE_PROJECT_DIR", project.root().toRealPath() + "/team"));
        assertThat(sync().err()).contains("own folder");
        Files.delete(project.root().resolve("team/.claude/settings.json"));
        assertThat(sync().err()).contains("nothing to take");
        assertThat(files()).isEqualTo(before);
    }

    private TestProject.Output sync(String... options) {
        return project.cli(
                Stream.concat(Stream.of("sync", project.root().resolve("team").toString()), Stream.of(options))
                        .toArray(String[]::new));
    }

    private void protect(String folder, String option, String subject) {
        TestProject.Output output = TestProject.bare(
                "protect",
                option,
                subject,
                "--project",
                project.root().resolve(folder).toString(),
                "--home",
                project.places().home().toString(),
                "--managed-dir",
                project.places().managedDir().toString());
        assertThat(output.exit()).as(output.err()).isZero();
    }

    private boolean isBlocked(String command) throws InterruptedException {
        return project.run(TestProject.bash(command)).isBlocked();
    }

    private Map<String, String> files() throws IOException {
        Path root = project.places().project();
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(root)) {
            all.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString())
                    .forEach(name -> files.put(name, project.read("project/" + name)));
        }
        return files;
    }
}
