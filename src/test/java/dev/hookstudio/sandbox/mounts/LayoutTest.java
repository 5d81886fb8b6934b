package dev.hookstudio.sandbox.mounts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.backend.Box;
import dev.hookstudio.sandbox.backend.Bubblewrap;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.system.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("sandbox")
class LayoutTest {
    private TestProject project;
    private Path home;

    @BeforeEach
    void make(@TempDir Path root) throws IOException {
        project = new TestProject(root.toRealPath().resolve("my 项目, a:b"));
        home = project.places().home();
    }

    private static Sandbox sandbox(Bubblewrap.CopyOnWrite mode) throws InterruptedException {
        var sandbox = new Sandbox(List.of(new Bubblewrap(mode)), "");
        Assumptions.assumeTrue(
                mode == Bubblewrap.CopyOnWrite.COPY
                        || sandbox.status().backend().isPresent(),
                "this system has no such overlay");
        return sandbox;
    }

    private Box open(Bubblewrap.CopyOnWrite mode, Places places, Path... granted) throws Exception {
        return sandbox(mode)
                .open(
                        new HandlerRunner.Stage(
                                Configuration.load(places).effective(), Overlay.NONE, CannedAnswers.NONE, false),
                        new Grants(false, List.of(granted), List.of()));
    }

    private String output(Box box, String script, String... arguments) throws Exception {
        var stdout = new CapturedOutput();
        box.run(
                new Launch(
                        Stream.concat(Stream.of("bash", "-c", script, "test"), Stream.of(arguments))
                                .toList(),
                        box.layout().places().project(),
                        Map.of("HOME", home.toString(), "PATH", "/usr/bin:/bin"),
                        "",
                        Duration.ofSeconds(60)),
                stdout,
                new CapturedOutput());
        return stdout.text();
    }

    private Path link(String name, String target) throws IOException {
        Path link = project.root().resolve(name);
        Files.createDirectories(link.getParent());
        return Files.createSymbolicLink(link, Path.of(target));
    }

    @ParameterizedTest
    @EnumSource
    void whatIsSaidToBeHiddenIsExactlyWhatAHandlerCannotRead(Bubblewrap.CopyOnWrite mode) throws Exception {
        Stream.of(
                        ".ssh/key",
                        ".npmrc",
                        ".cargo/credentials.toml",
                        ".cargo/registry/crate",
                        ".m2/settings.xml",
                        ".m2/repository/jar",
                        ".bun/install/global/.npmrc",
                        ".claude/.credentials.json",
                        ".claude/ide/1.lock",
                        ".claude/projects/p/s.jsonl",
                        "dotfiles/guard.sh",
                        "dotfiles/private",
                        "dotfiles/hooks/a.sh",
                        "big/cache/uv/wheel",
                        "big/cache/browser/cookies",
                        "lists/refused",
                        "lists/other",
                        "data/a",
                        "note")
                .forEach(name -> project.write("home/" + name, "text"));
        link("home/.cache", "big/cache");
        link("home/dot", "dotfiles");
        link("home/.claude/guard.sh", "../dot/guard.sh");
        link("home/.claude/hooks", home + "/dotfiles/hooks");
        link("home/.claude/everything", "..");
        link("home/.claude/loop", "loop");
        link("project/key", "../home/.ssh/key");
        link("project/token", "../home/.claude/.credentials.json");
        Path granted = link("home/.fence/refused", "../lists/refused");
        List<Path> all;
        try (Stream<Path> walk = Files.walk(project.root())) {
            all = Stream.concat(
                            walk,
                            Stream.of(
                                            ".cache/uv/wheel",
                                            ".cache/browser/cookies",
                                            ".claude/hooks/a.sh",
                                            ".claude/everything/.npmrc",
                                            "dot/private",
                                            ".ssh/../dotfiles/guard.sh")
                                    .map(home::resolve))
                    .filter(Files::isRegularFile)
                    .toList();
        }
        try (Box box = open(mode, project.places(), granted, home.resolve("data"), home.resolve("note"))) {
            List<Path> unreadable = output(
                            box,
                            "for f; do grep -qs text \"$f\" || echo \"$f\"; done",
                            all.stream().map(Path::toString).toArray(String[]::new))
                    .lines()
                    .map(Path::of)
                    .toList();
            assertThat(all.stream().filter(box.layout()::hides)).containsExactlyElementsOf(unreadable);
            assertThat(unreadable.stream().map(project.places()::show))
                    .contains(
                            "key",
                            "token",
                            "~/.ssh/key",
                            "~/.npmrc",
                            "~/.cargo/credentials.toml",
                            "~/.m2/settings.xml",
                            "~/.bun/install/global/.npmrc",
                            "~/dotfiles/private",
                            "~/lists/other",
                            "~/.cache/browser/cookies",
                            "~/.claude/ide/1.lock")
                    .doesNotContain(
                            "~/.claude/guard.sh",
                            "~/.claude/hooks/a.sh",
                            "~/.claude/projects/p/s.jsonl",
                            "~/.m2/repository/jar",
                            "~/.fence/refused",
                            "~/data/a",
                            "~/note");
            assertThat(box.layout().hides(home.resolve("absent"))).isFalse();
            assertThat(box.layout().hides(home.resolve("lists"))).isFalse();
            assertThat(box.layout().hidesEntriesOf(home.resolve("lists"))).isTrue();
            assertThat(box.layout().hidesEntriesOf(home.resolve("data"))).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCacheTakesWritesThatAreNeitherKeptNorListedAndIsNeverCopied(Bubblewrap.CopyOnWrite mode) throws Exception {
        Path wheel = project.write("home/.cache/uv/wheel", "warm");
        try (Box box = open(mode, project.places())) {
            assertThat(
                            output(
                                    box,
                                    "mkdir -p ~/.cache/uv; : >~/.cache/uv/.lock && cat ~/.cache/uv/wheel; rm ~/.cache/uv/wheel"))
                    .isEqualTo(mode == Bubblewrap.CopyOnWrite.COPY ? "" : "warm");
            assertThat(box.changes(file -> true)).contains(List.of());
        }
        assertThat(Disk.children(wheel.getParent())).containsExactly(wheel);
    }

    @ParameterizedTest
    @EnumSource
    void gitKnowsTheUserButNoneOfTheirTokensUntilItsSettingsAreGranted(Bubblewrap.CopyOnWrite mode) throws Exception {
        Path settings = project.write("home/.gitconfig", """
                [github]
                token = made-up
                [include]
                path = .gitconfig.local
                [core]
                excludesFile = ~/dot/ignored
                """);
        project.write("home/dot/ignored", "*.swp\n");
        project.write("home/.gitconfig.local", "[user]\nname = \"李 \\\"a\\\" #1\"\n");
        String script = "git config user.name; git config github.token";
        try (Box box = open(mode, project.places());
                Box granted = open(mode, project.places(), settings)) {
            assertThat(output(box, script)).isEqualTo("李 \"a\" #1\n");
            assertThat(output(box, "git init -q; git check-ignore a.swp")).isEqualTo("a.swp\n");
            assertThat(output(granted, script)).isEqualTo("made-up\n");
        }
    }

    @Test
    void aChangeToAnInstalledProgramIsListed() throws Exception {
        Path tool = project.write("home/.local/bin/tool", "old");
        try (Box box = open(Bubblewrap.CopyOnWrite.OVERLAY, project.places())) {
            output(box, "echo new >~/.local/bin/tool");
            assertThat(box.changes(file -> true).orElseThrow())
                    .extracting(Execution.FileChange::path)
                    .containsExactly("~/.local/bin/tool");
        }
        assertThat(tool).hasContent("old");
    }

    @ParameterizedTest
    @EnumSource
    void aGrantedHomeStaysWritableAndOnlyItsOwnGrantUnmasksACredential(Bubblewrap.CopyOnWrite mode) throws Exception {
        project.write("home/.fence/refused", "list ");
        Path token = project.write("home/.claude/.credentials.json", "token");
        String script = ": >~/new && cat ~/.fence/refused ~/.claude/.credentials.json";
        try (Box box = open(mode, project.places(), home);
                Box wider = open(mode, project.places(), home, token)) {
            assertThat(output(box, script)).isEqualTo("list ");
            assertThat(output(wider, script)).isEqualTo("list token");
        }
    }

    @Test
    void aProjectsLinkShowsASharedScriptButNothingInTheHome() throws Exception {
        project.write("team/guard.sh", "#!/bin/sh\necho shared\n");
        project.write("home/deploy.sh", "#!/bin/sh\necho SECRET\n");
        link("project/a.sh", "../team/guard.sh");
        link("project/b.sh", "../home/deploy.sh");
        project.hook("PreToolUse", "./a.sh; ./b.sh");
        assertThat(project.run(TestProject.bash("ls")).runs().get(0).execution().stdout())
                .isEqualTo("shared\n");
    }

    @Test
    void theWholeRepositoryIsThereUnlessItIsTheHome() throws Exception {
        for (String top : List.of("project", "home")) {
            project.write(top + "/.git/HEAD", "");
            project.write(top + "/node_modules/rules", "hoisted");
            Path web = project.write(top + "/web/package.json", "{}").getParent();
            try (Box box = open(Bubblewrap.CopyOnWrite.COPY, project.places().withProject(web))) {
                assertThat(output(box, "cat ../node_modules/rules")).isEqualTo(top.equals("home") ? "" : "hoisted");
            }
        }
    }

    @Test
    void theBackEndIsNamedForTheProject() throws Exception {
        Sandbox sandbox = sandbox(Bubblewrap.CopyOnWrite.OVERLAY);
        assertThat(sandbox.backendFor(project.load().effective())).contains("bubblewrap");
        Path foreign = project.write("project/made-in-a-container", "");
        Assumptions.assumeTrue(
                new ProcessBuilder("chown", "4242", foreign.toString()).start().waitFor() == 0,
                "only root can give a file away");
        assertThat(project.cli("doctor").out()).contains("The sandbox works: bubblewrap over a copy.", "another owner");
    }
}
