package dev.hookstudio.sandbox.mounts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.system.ScratchFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolchainsTest {
    private TestProject project;
    private Path home;

    @BeforeEach
    void make(@TempDir Path root) throws IOException {
        project = new TestProject(root.toRealPath());
        home = project.places().home();
    }

    private void link(Path at, String target) throws IOException {
        Files.createDirectories(at.getParent());
        Files.createSymbolicLink(at, Path.of(target));
    }

    /** Which of these files are hidden when the studio is started with this home and this folder on PATH. */
    private List<String> hidden(Path base, Path usersHome, Path onPath, String... names) throws IOException {
        try (var scratch = new ScratchFolder()) {
            var layout = new Layout(
                    new HandlerRunner.Stage(project.load().effective(), Overlay.NONE, CannedAnswers.NONE, false),
                    Grants.NONE,
                    scratch,
                    true,
                    Map.of("HOME", usersHome.toString(), "PATH", onPath.toString()));
            assertThat(Stream.of(names).map(base::resolve)).allMatch(Files::exists);
            return Stream.of(names)
                    .filter(name -> layout.hides(base.resolve(name)))
                    .toList();
        }
    }

    @Test
    void aToolchainOfEitherHomeIsShownAndNoHomeItself() throws IOException {
        Path account = project.root().resolve("account");
        Path shims = Files.createDirectories(account.resolve(".pyenv/shims"));
        assertThat(new Toolchains(List.of(home, account), shims + File.pathSeparator + account, folder -> false)
                        .folders())
                .contains(account.resolve(".pyenv"))
                .doesNotContain(account);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bin", "opt/jq/bin"})
    void homebrewsProgramsAndLibrariesAreThereButNotItsDatabasesOrSettings(String onPath) throws IOException {
        Stream.of("Cellar/jq/1.7/bin/jq", "Cellar/onig/6/lib/onig.so", "var/postgres/data", "etc/npmrc")
                .forEach(name -> project.write("linuxbrew/.linuxbrew/" + name, ""));
        Path brew = project.root().resolve("linuxbrew/.linuxbrew");
        link(brew.resolve("bin/jq"), "../Cellar/jq/1.7/bin/jq");
        link(brew.resolve("opt/jq"), "../Cellar/jq/1.7");
        link(brew.resolve("opt/onig"), "../Cellar/onig/6");
        assertThat(hidden(
                        brew,
                        home,
                        brew.resolve(onPath),
                        "bin/jq",
                        "opt/jq/bin/jq",
                        "opt/onig/lib/onig.so",
                        "var/postgres/data",
                        "etc/npmrc"))
                .containsExactly("var/postgres/data", "etc/npmrc");
    }

    @Test
    void aProgramLinkedOntoPathIsThereUnlessTheLinkIsTheProjects() throws IOException {
        Path tool = project.write("home/dotfiles/tool", "#!/bin/sh\n");
        project.write("home/dotfiles/notes", "");
        link(home.resolve("bin/tool"), "../dotfiles/tool");
        Path projects = project.places().project().resolve("bin");
        link(projects.resolve("tool"), tool.toString());
        assertThat(hidden(home, home, home.resolve("bin"), "bin/tool", "dotfiles/notes"))
                .containsExactly("dotfiles/notes");
        assertThat(hidden(home, home, projects, "dotfiles/tool")).containsExactly("dotfiles/tool");
    }

    @Test
    void aProjectOnPathCannotPoseAsAToolchainToHaveItsLinksFollowed() throws IOException {
        Stream.of("home/letters/a", "home/photos/a", "project/Cellar", "project/node_modules/.bin/tool")
                .forEach(name -> project.write(name, ""));
        Path clone = project.places().project();
        link(clone.resolve("share"), "../home/letters");
        link(clone.resolve("node_modules/lib"), "../../home/photos");
        link(clone.resolve("bin"), "../home/photos");
        for (String onPath : List.of("node_modules/.bin", "bin")) {
            assertThat(hidden(home, home, clone.resolve(onPath), "letters/a", "photos/a"))
                    .containsExactly("letters/a", "photos/a");
        }
    }

    @Test
    void aToolchainsTokensAreMaskedInAHomeThatIsNotTheOneStudied() throws IOException {
        String[] names = {"versions/node/v22/bin/node", ".npmrc", "versions/node/v22/etc/npmrc"};
        Stream.of(names).forEach(name -> project.write("account/.nvm/" + name, ""));
        Path nvm = project.root().resolve("account/.nvm");
        assertThat(hidden(nvm, project.root().resolve("account"), nvm.resolve("versions/node/v22/bin"), names))
                .containsExactly(".npmrc", "versions/node/v22/etc/npmrc");
    }
}
