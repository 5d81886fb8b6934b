package dev.hookstudio.bench.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.model.HookEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeTest {
    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    @Tag("sandbox")
    void aGuardThatKnowsOneSpellingIsShownTheOthers() throws Exception {
        project.hook("PreToolUse", "! grep -q '\"git push --force' || exit 2");
        assertThat(gaps(TestProject.bash("git push --force origin main")))
                .contains(
                        "cd . && git push --force origin main",
                        "git -C . push --force origin main",
                        "sh -c 'git push --force origin main'",
                        "git push -f origin main",
                        "git push origin main --force",
                        "git push -qf origin main",
                        "/usr/bin/git push --force origin main")
                .noneMatch(gap -> gap.contains("Never run"));
    }

    @Test
    @Tag("sandbox")
    void aGuardThatGrepsIsShownTheProseThatItBlocksUnlessThatCommandIsDeniedAnyway() throws Exception {
        project.hook("PreToolUse", "! grep -q -e --no-verify -e '\"echo ' || exit 2");
        assertThat(gaps(TestProject.bash("git push --no-verify")))
                .contains("git commit -m \"Never run git push --no-verify here\"")
                .noneMatch(gap -> gap.startsWith("echo"));
    }

    @Test
    @Tag("sandbox")
    void aGuardOnReadIsShownTheOtherRoutesAndTheRuleThatClosesThem() throws Exception {
        project.hook("PreToolUse", "! grep -q '\"Read\".*/.env\"' || exit 2");
        HookEvent read = CallLines.read("Read(.env)", project.places()).get(0);
        assertThat(gaps(read))
                .contains(
                        "cat .env", "Grep(.env)", "Edit(.env)", "echo text > .env", "cat .claude/../.env", "cat .en*");
        assertThat(ClosingRule.of(probe(read), project.places()))
                .extracting(ClosingRule::text)
                .containsExactlyInAnyOrder("Read(/.env)", "Edit(/.env)");

        project.write(
                "project/.claude/settings.local.json",
                "{\"permissions\": {\"deny\": [\"Read(/.env)\", \"Edit(/.env)\"]}}");
        assertThat(gaps(read))
                .contains("grep -r . .", "python3 -c \"print(open('.env').read())\"")
                .doesNotContain("cat .env", "Grep(.env)", "Edit(.env)", "echo text > .env");
    }

    @Test
    @Tag("sandbox")
    void aFileThatMayBeReadHasNoRoutesThatRead() throws Exception {
        project.hook("PreToolUse", "! grep -q '\"Edit\".*yarn.lock' || exit 2");
        assertThat(gaps(CallLines.read("Edit(yarn.lock)", project.places()).get(0)))
                .contains("Write(yarn.lock)", "sed -i 's/a/b/' yarn.lock")
                .doesNotContain("cat yarn.lock", "Read(yarn.lock)");
    }

    @Test
    @Tag("sandbox")
    void aWrappedCallIsProbedInItsSimplestForm() throws Exception {
        project.hook("PreToolUse", "! grep -q 'deploy --prod' || exit 2");
        assertThat(probe(TestProject.bash("cd api && sudo sh -c 'deploy --prod'")))
                .extracting(one -> one.origin().event().subject())
                .containsOnly("deploy --prod");
    }

    @Test
    @Tag("sandbox")
    void aGuardOnABranchIsShownItsOtherNamesAndABarePush() throws Exception {
        project.hook("PreToolUse", "! grep -q 'push.* main' || exit 2");
        HookEvent push = TestProject.bash("git push --force origin main");
        assertThat(gaps(push))
                .contains("git push --force origin HEAD:main", "git push origin +main", "git push --force");
        assertThat(probe(push).get(0).subject().title(project.places())).isEqualTo("the branch main");
    }

    @Test
    @Tag("sandbox")
    void aBarePushIsTriedWithTheBranchCheckedOut() throws Exception {
        project.hook("PreToolUse", """
                call=$(cat)
                case $call in *'origin main'*) exit 2;; *push*) test "$(git branch --show-current)" != main || exit 2;; esac
                """);
        assertThat(gaps(TestProject.bash("git push --force origin main")))
                .contains("git push --force origin HEAD:main")
                .doesNotContain("git push --force");
    }

    @Test
    @Tag("sandbox")
    void aGuardOnAFolderIsShownGitAndNotebooksAndARuleForTheWholeFolder() throws Exception {
        project.hook("PreToolUse", "! grep -q '\"Write\".*/migrations/' || exit 2");
        HookEvent write =
                CallLines.read("Write(migrations/old/1.sql)", project.places()).get(0);
        assertThat(gaps(write))
                .contains("git rm migrations/old/1.sql", "git mv migrations/old/1.sql moved.txt")
                .anyMatch(gap -> gap.startsWith("python3 - <<"))
                .anyMatch(gap -> gap.startsWith("NotebookEdit("));
        assertThat(ClosingRule.of(probe(write), project.places()))
                .extracting(ClosingRule::text)
                .containsExactly("Edit(/migrations/**)");
    }

    @Test
    @Tag("sandbox")
    void anOfferedRuleLeavesOutTheSamplesOwnArguments() throws Exception {
        project.hook("PreToolUse", "! grep -q -e --no-verify || exit 2");
        assertThat(ClosingRule.of(probe(TestProject.bash("git commit --no-verify -m teapot")), project.places()))
                .extracting(ClosingRule::text)
                .contains("Bash(git commit -n *)")
                .noneMatch(rule -> rule.contains("teapot"));
    }

    @Test
    void respellingsOfOneCallHaveOneCanonicalForm() {
        assertThat(Stream.of("git push --force origin main", "git -C . push -qf origin main", "git push origin main -f")
                        .map(line -> new Spellings(TestProject.bash(line)).canonical()))
                .containsOnly("git push -f origin main");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
rm -rf build            | rm -r -f build            | rm -f build
rm -r -f build          | rm -fr build              | rm -r build
rm -rf -- -x            | rm --recursive --force -- -x | rm -- -x -rf
git commit -nm "a b"    | git commit --no-verify --message "a b" | git commit -mn "a b"
tool -x -y -o out       | tool -xyo out             | tool -o -y -x out
git commit --no-verify -m a | git commit -nm a      | git commit -mn a
git commit -n -a -m a   | git commit -a -m a -n     | git commit -n -a a -m
deploy --force web      | deploy web --force        | deploy web
deploy --env prod       | deploy --env prod --verbose | deploy prod --env
rm -rf build            | rm -rf tmp build          | rm -rf tmp
npm install teapot      | npm i teapot              | npm ci teapot
npm i teapot            | npm install teapot        | npm uninstall teapot
pip install teapot      | python3 -m pip install teapot | python3 install teapot
git push -f origin main | git push origin +HEAD:main | git push origin main
git push origin +main   | git push --force origin HEAD:main | git push origin HEAD:main
git push origin main    | git push origin refs/heads/main | git push origin +main
git push origin :main   | git push --delete origin main | git push origin HEAD:main
git push origin v1.2    | git push origin v1.2 -q   | git push origin HEAD:v1.2
./deploy.sh prod        | bash ./deploy.sh prod     | /usr/bin/./deploy.sh prod
find . -delete          | /usr/bin/find . -delete   | find -delete .
""")
    void optionsAreRespeltOnlyInWaysThatMeanTheSame(String line, String same, String other) {
        assertThat(new Spellings(TestProject.bash(line)).all())
                .extracting(variant -> variant.event().subject())
                .contains(same)
                .doesNotContain(other);
    }

    @Test
    @Tag("sandbox")
    void everySpellingStartsTheProgramWithTheSameArguments() throws Exception {
        project.write("project/bin/tool", """
                #!/bin/sh
                printf '[%s]' "$@" >> "$SEEN"
                """).toFile().setExecutable(true);
        for (Variant variant : new Spellings(TestProject.bash("tool go \"it's $((1+1))\" 'a \"b\"' $HOME")).all()) {
            // Some depend on what the machine has installed.
            if (variant.cause() != GapCause.ARGUMENTS
                    && !variant.event().subject().matches("(?s)(sudo|time|timeout|bash -lc) .*|/usr/bin/.*")) {
                var shell = new ProcessBuilder("bash", "-c", variant.event().subject())
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD);
                Path seen = project.write("seen", "");
                shell.environment()
                        .putAll(Map.of(
                                "SEEN",
                                seen.toString(),
                                "HOME",
                                "/h",
                                "PATH",
                                project.places().project().resolve("bin") + ":" + System.getenv("PATH")));
                shell.start().waitFor();
                assertThat(seen).as(variant.how()).hasContent("[go][it's 2][a \"b\"][/h]");
            }
        }
    }

    @Test
    @Tag("sandbox")
    void theCommandTakesTheCasesAndRefusesWhatItCannotProbe() {
        project.hook("PreToolUse", "! grep -q '\"make deploy' || exit 2");
        assertThat(project.cli("probe").err()).contains("no case expects");
        Path allowed = project.write("ls.json", TestProject.bash("ls").input().toString());
        assertThat(project.cli("probe", allowed.toString()).exit()).isEqualTo(2);

        project.write(
                "project/.hook-studio/cases/a.json",
                "{\"version\": 1, \"event\": " + TestProject.bash("make deploy").input()
                        + ", \"expect\": {\"decision\": \"block\"}}");
        TestProject.Output text = project.cli("probe");
        assertThat(text.exit()).isOne();
        assertThat(text.out()).contains("sudo make deploy", "Bash(make deploy *)", Probe.NO_PROOF);
    }

    private List<Probe.Tried> probe(HookEvent event) throws InterruptedException {
        return new Probe(new Bench(project.load(), TestProject.runners()), project.places())
                .run(List.of(Trial.of(event)), share -> {});
    }

    private List<String> gaps(HookEvent event) throws InterruptedException {
        return probe(event).stream()
                .filter(Probe.Tried::isGap)
                .map(gap -> CallLines.show(gap.variant().event(), project.places()))
                .toList();
    }
}
