package dev.hookstudio.sandbox.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.Main;
import dev.hookstudio.Nodes;
import dev.hookstudio.TestProject;
import dev.hookstudio.system.Disk;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each hook that {@code lived-in.sh} makes twice: through the studio, and as a plain process. A hook with a
 * {@code cause:} line must differ and have that named. Any other must agree, and raise no doubt.
 */
@Tag("sandbox")
class DifferenceTest {
    private static final Pattern CAUSE = Pattern.compile("cause: (.+)");

    private record Answer(int exit, String stdout) {}

    @TestFactory
    Stream<DynamicTest> eachPairAgreesOrTheSandboxedOneNamesTheCause(@TempDir Path temporary) throws Exception {
        assumeTrue(
                new ProcessBuilder("sh", "-c", "command -v python3 && command -v node")
                                .start()
                                .waitFor()
                        == 0,
                "the hooks need Python and Node");
        var files = new TestProject(temporary.toRealPath().resolve("my 项目"));
        Path project = files.root().resolve("worktree/web");
        try (var service = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Answer made = answer(
                    files,
                    files.root(),
                    new ProcessBuilder(
                            "bash",
                            "-ec",
                            Resources.text(DifferenceTest.class, "lived-in.sh"),
                            "lived-in",
                            String.valueOf(service.getLocalPort())));
            assertThat(made.exit()).isZero();
            List<Path> hooks =
                    Disk.children(project.resolve("hooks")).stream().sorted().toList();
            assertThat(hooks).isNotEmpty();
            files.write("worktree/web/.claude/settings.json", settings(hooks));

            Map<Path, String> before = contents(files.places().home());
            JsonNode runs = Json.parse(answer(
                                    files,
                                    project,
                                    Nodes.java(
                                            Main.class,
                                            "run",
                                            "-",
                                            "--format",
                                            "json",
                                            "--home",
                                            files.places().home(),
                                            "--managed-dir",
                                            files.places().managedDir()))
                            .stdout())
                    .path("handlers");
            assertThat(contents(files.places().home())).isEqualTo(before);

            List<DynamicTest> pairs = new ArrayList<>();
            for (Path hook : hooks) {
                JsonNode inside = runs.path(pairs.size());
                Answer outside = answer(files, project, new ProcessBuilder(hook.toString()));
                pairs.add(dynamicTest(String.valueOf(hook.getFileName()), () -> compare(hook, inside, outside)));
            }
            return pairs.stream();
        }
    }

    private static void compare(Path hook, JsonNode run, Answer outside) throws IOException {
        var inside =
                new Answer(run.path("exitCode").asInt(-1), run.path("stdout").asText());
        Matcher cause = CAUSE.matcher(Files.readString(hook));
        assertThat(outside.exit())
                .as("every hook blocks when it has all that it needs")
                .isEqualTo(2);
        if (cause.find()) {
            assertThat(inside).isNotEqualTo(outside);
            assertThat(run.path("missed").toString()).contains(cause.group(1)).doesNotContain("strictest");
        } else {
            assertThat(inside).as(run.path("stderr").asText()).isEqualTo(outside);
            assertThat(run.path("missed")).isEmpty();
        }
    }

    private static String settings(List<Path> hooks) {
        ObjectNode settings = Json.object();
        ArrayNode handlers =
                settings.putObject("hooks").putArray("PreToolUse").addObject().putArray("hooks");
        hooks.forEach(hook -> handlers.addObject()
                .put("type", "command")
                .put("command", "\"$CLAUDE_PROJECT_DIR\"/hooks/" + hook.getFileName()));
        return Json.pretty(settings);
    }

    /** Starts a program from the user's shell, with a tool call on its stdin. */
    private static Answer answer(TestProject files, Path folder, ProcessBuilder program) throws Exception {
        Path home = files.places().home();
        program.environment().clear();
        program.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "PATH",
                        String.join(
                                ":",
                                home + "/.local/bin",
                                files.root() + "/linuxbrew/bin",
                                "/usr/bin:/bin",
                                System.getenv("PATH")),
                        "LANG",
                        "C.UTF-8",
                        "PYTHONPATH",
                        files.root() + "/worktree/python",
                        "NODE_PATH",
                        home + "/.npm-global/lib/node_modules",
                        "NODE_OPTIONS",
                        "--stack-trace-limit=7",
                        "XDG_CONFIG_HOME",
                        home + "/.config",
                        "FENCE_LEVEL",
                        "strictest"));
        Path call = files.write(
                "call.json", TestProject.bash("git push --force 你好").input().toString());
        Process process = program.directory(folder.toFile())
                .redirectInput(call.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Answer(process.waitFor(), stdout);
    }

    private static Map<Path, String> contents(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.collect(Collectors.toMap(
                    file -> file, file -> ChangeWatcher.text(file).orElse("")));
        }
    }
}
