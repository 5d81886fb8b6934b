package dev.hookstudio.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.sandbox.sealed.SealedProcess;
import dev.hookstudio.sandbox.sealed.SealedView;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Claude Code finds on the disk. */
class ClientViewTest {
    private final SealedView view = new SealedView();
    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    void eachLayersRulesStayInAFileAtItsOwnPlaceWithNothingElse() {
        String rules = """
                "permissions": {"deny": ["Read(/keys/*)", "Read(!a.pub)"], "blockReadsOutsideWorkingDirectories": true}""";
        String settings = "\uFEFF{" + rules + ",\r\n\t\"model\": \"opus\", \"env\": {\"A\": \"b\"}}";
        Path user = project.write("home/.claude/settings.json", settings);
        Path local = project.write("project/.claude/settings.local.json", settings);
        project.write("managed/managed-settings.d/team.json", settings);
        new RuleFiles(project.load()).addTo(view);

        assertThat(List.of(user, local, Path.of("/etc/claude-code/managed-settings.d/team.json")))
                .allSatisfy(file -> assertThat(Json.parse(view.text(file))).isEqualTo(Json.parse("{" + rules + "}")));
    }

    @Test
    void aFileThatClaudeCodeIgnoresGivesNoRules() {
        Path file = project.write(TestProject.SETTINGS, """
                {"permissions": {"allow": ["Bash"]}, "hooks": {"PreToolUse": [{"hooks": [{"type": "command"}]}]}}""");
        new RuleFiles(project.load()).addTo(view);
        assertThat(view.text(file)).isEmpty();
    }

    @Test
    void aSkillKeepsItsNeedForPermissionButNotItsToolsOrText() {
        Path skill = project.write("project/.claude/skills/ship/SKILL.md", """
                ---
                description: Ships
                allowed-tools: Bash(git push *)
                ---
                !`git push`
                """);
        new RuleFiles(project.load()).addTo(view);
        assertThat(view.text(skill)).contains("allowed-tools:").doesNotContain("git push");
    }

    @Test
    @Tag("sandbox")
    void namedPathsKeepTheirLinksAndLoseTheirContentAndRealFilesStayAsTheyAre()
            throws IOException, InterruptedException {
        String settings = """
                {"permissions": {"allow": ["Bash(make)"]}, "model": "opus"}""";
        Path dotfile = project.write("home/dotfiles/settings.json", settings);
        Path secret = project.write("home/secret", "private");
        Path root = project.places().project();
        project.write("project/src/unnamed", "");
        Files.createSymbolicLink(root.resolve(".claude"), dotfile.getParent());
        Files.createSymbolicLink(root.resolve("src/my link"), secret);
        Files.createSymbolicLink(root.resolve("src/loop"), Path.of("loop"));
        new RuleFiles(project.load()).addTo(view);
        new NamedPaths(project.places())
                .in(TestProject.bash("cd src && cat 'my link' loop"))
                .forEach(view::outline);

        String look = """
                echo $(ls src) / $(realpath 'src/my link') / $(wc -c <'src/my link') / $(grep -c opus .claude/*)""";
        try (var shell = SealedProcess.start(view, root, Map.of(), List.of("/bin/sh", "-c", look))) {
            assertThat(shell.nextLine(Duration.ofMinutes(1))).isEqualTo("loop my link / " + secret + " / 0 / 0");
        }
        assertThat(dotfile).hasContent(settings);
        assertThat(secret).hasContent("private");
    }

    @Test
    @Tag("sandbox")
    void aProjectInsideAFolderOfProgramsIsStillHidden() throws IOException, InterruptedException {
        project.write("project/notes.txt", "private");
        project.write("tool.txt", "shown");
        view.show(project.root());
        new RuleFiles(project.load()).addTo(view);
        List<String> look = List.of("/bin/sh", "-c", "echo $(cat notes.txt ../tool.txt)");
        try (var shell = SealedProcess.start(view, project.places().project(), Map.of(), look)) {
            assertThat(shell.nextLine(Duration.ofMinutes(1))).isEqualTo("shown");
        }
    }
}
