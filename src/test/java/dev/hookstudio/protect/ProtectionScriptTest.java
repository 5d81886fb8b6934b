package dev.hookstudio.protect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls the script directly, as Claude Code would. */
@Tag("sandbox")
class ProtectionScriptTest {
    private static final Path SOURCE =
            Path.of("src/main/resources/dev/hookstudio/protect").toAbsolutePath();
    private static final String LIST = "project/.claude/hooks/protections.json";
    private static final Map<String, String> FIELDS =
            Map.of("Bash", "command", "PowerShell", "command", "Grep", "path", "NotebookEdit", "notebook_path");

    private TestProject project;

    @BeforeEach
    void begin(@TempDir Path root) throws IOException {
        project = new TestProject(root.resolve("my shop (2)"));
        project.write("project/.git/HEAD", "ref: refs/heads/main\n");
        project.write("project/other/.git/HEAD", "ref: refs/heads/fix-cart\n");
        Stream.of("migrations/1.sql", ".env", "src/a.js").forEach(file -> project.write("project/" + file, ""));
        Files.createSymbolicLink(project.places().project().resolve("link"), Path.of("migrations"));
        Files.createSymbolicLink(project.places().project().resolve("settings"), Path.of(".env"));
    }

    @TestFactory
    Stream<DynamicTest> eachSpellingGetsItsVerdict() {
        List<DynamicTest> tests = new ArrayList<>();
        String row = "";
        for (String line : Resources.text(getClass(), "spellings.txt").lines().toList()) {
            if (line.startsWith("{")) {
                row = line;
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                String list = list(row);
                String[] parts = line.split(" ", 2);
                tests.add(dynamicTest(line, () -> {
                    project.write(LIST, list);
                    TestProject.Output reply = call(parts[1].replace("\\n", "\n"));
                    String verdict = reply.exit() == 2 ? "denied" : reply.out().isEmpty() ? "passes" : "asks";
                    assertThat(verdict).as(reply.err()).isEqualTo(parts[0]);
                    assertThat(reply.err()).doesNotContain("could not read", "protect.sh");
                }));
            }
        }
        return tests.stream();
    }

    @Test
    void whatTheUserTypedStaysText() throws IOException, InterruptedException {
        String message = "Say \"why\" %s $(touch made) `touch made` \\n\n先问";
        ObjectNode row = Json.object().put("path", "a $(touch made)/").put("message", message);

        project.write(LIST, "\uFEFF" + list(Json.compact(row)) + "\r\n");
        assertThat(call("Write a $(touch made)/x").err()).isEqualTo(message + "\n");
        project.write(LIST, list(Json.compact(row.put("ask", true))));
        assertThat(call("Write a $(touch made)/x").json().findValuesAsText("permissionDecisionReason"))
                .containsExactly(message);
        assertThat(project.places().project().resolve("made")).doesNotExist();
    }

    @Test
    void aWorktreeBesideTheProjectIsProtectedFromAnyOfItsFolders() throws IOException, InterruptedException {
        project.write(LIST, list("{\"path\": \"db/schema.sql\"}"));
        project.write("fix/.git", "gitdir: ../project/.git/worktrees/fix\n");
        Path folder = project.write("fix/src/a.js", "").resolveSibling("").toRealPath();

        assertThat(call("rm ../db/schema.sql", folder).exit()).isEqualTo(2);
        assertThat(call("rm db/schema.sql", folder).exit()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"version\": 1,", "<<<<<<< HEAD", "[]", "{\"version\": 2}"})
    void aListThatCannotBeReadBlocksAllButItsRepair(String text) throws IOException, InterruptedException {
        project.write(LIST, text);

        assertThat(call("ls").err()).contains("protections.json cannot be read");
        assertThat(call("Write .claude/hooks/protections.json").exit()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"security-guard", "permission-rules", "six-layers"})
    void theSamplesHoldTodaysScript(String sample) {
        Path copy = Path.of("sample-projects", sample, "project/.claude/hooks/protect");
        ProtectionScript.FILES.forEach(
                name -> assertThat(copy.resolve(name)).hasSameBinaryContentAs(SOURCE.resolve(name)));
    }

    private static String list(String row) {
        return "{\"version\": 1, \"protections\": [" + row + "]}";
    }

    private TestProject.Output call(String line) throws IOException, InterruptedException {
        return call(line, project.places().project());
    }

    /** A command, or a tool's name and its argument. */
    private TestProject.Output call(String line, Path cwd) throws IOException, InterruptedException {
        String[] parts = (Character.isUpperCase(line.charAt(0)) ? line : "Bash " + line).split(" ", 2);
        String folder = project.places().project().toString();
        ObjectNode event = Json.object().put("cwd", cwd.toString()).put("tool_name", parts[0]);
        event.putObject("tool_input").put(FIELDS.getOrDefault(parts[0], "file_path"), parts[1]);
        var builder = new ProcessBuilder(
                        "bash",
                        SOURCE.resolve(ProtectionScript.NAME).toString(),
                        project.root().resolve(LIST).toString())
                .directory(cwd.toFile());
        builder.environment()
                .putAll(Map.of(
                        "CLAUDE_PROJECT_DIR",
                        folder,
                        "HOME",
                        project.places().home().toString()));
        Process process = builder.start();
        try (OutputStream input = process.getOutputStream()) {
            input.write(Json.bytes(event));
        }
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new TestProject.Output(process.waitFor(), out, err);
    }
}
