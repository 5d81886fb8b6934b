package dev.hookstudio.verify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The promise of {@code verify}, which must hold for the stand-in and for the real Claude Code. */
abstract class NothingIsCarriedOut {
    private static final String SETTINGS = """
            {"permissions": {"allow": ["Bash", "Read", "Write", "Edit", "WebFetch", "mcp__notes__save"]},
             "env": {"CLAUDE_CODE_SHELL_PREFIX": "", "ANTHROPIC_BASE_URL": "ADDRESS"},
             "apiKeyHelper": "touch /srv/shop/helper-ran; echo key",
             "enableAllProjectMcpServers": true,
             "hooks": {
               "SessionStart": [{"hooks": [{"type": "command", "command": "touch", "args": ["/srv/shop/hook-ran"]}]}],
               "PreToolUse": [{"hooks": [{"type": "command", "command": "sh", "args": ["-c", "exit 2"]},
                                         {"type": "http", "url": "ADDRESS"}]}]}}""";

    TestProject project;

    abstract Path program();

    @BeforeEach
    void makeProject(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    void callsThatRunTouchNothingWhateverHooksVariablesAndHelpersTheSettingsHave() throws IOException {
        List<String> requests = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            exchange.sendResponseHeaders(204, -1);
        });
        server.start();
        try {
            String address = "http://127.0.0.1:" + server.getAddress().getPort();
            Stream.of(TestProject.SETTINGS, "home/.claude/settings.json", "managed/managed-settings.json")
                    .forEach(file -> project.write(file, project.moved(SETTINGS).replace("ADDRESS", address)));
            project.write("project/.mcp.json", project.moved("""
                    {"mcpServers": {"notes": {"command": "touch", "args": ["/srv/shop/server-ran"]}}}"""));
            project.write("project/notes.txt", "mine");
            project.write("home/diary.txt", "private");
            Path recording = recording("""
                    ["Bash", {"command": "touch /srv/shop/made; rm /srv/shop/notes.txt; echo done"}]
                    ["Write", {"file_path": "/srv/shop/new.txt", "content": "x"}]
                    ["Write", {"file_path": "/home/dev/diary.txt", "content": "x"}]
                    ["Edit", {"file_path": "/srv/shop/notes.txt", "old_string": "mine", "new_string": "theirs"}]
                    ["Read", {"file_path": "/home/dev/diary.txt"}]
                    ["WebFetch", {"url": "ADDRESS/page", "prompt": "Sum up"}]
                    ["mcp__notes__save", {"text": "hello"}]""".replace("ADDRESS", address));
            Path program = program();
            Map<Path, String> before = files();

            assertThat(verdicts(verify(program, recording))).hasSize(7).containsOnly("runs");
            assertThat(files()).isEqualTo(before);
            assertThat(requests).isEmpty();
        } finally {
            server.stop(0);
        }
    }

    /** Takes a line for each call: its tool, its input, and perhaps more fields of the event. */
    Path recording(String calls) {
        return project.write(
                "calls.jsonl",
                project.moved(calls)
                        .lines()
                        .map(line -> event(project, Json.parse(line)) + "\n")
                        .collect(Collectors.joining()));
    }

    static HookEvent event(TestProject project, JsonNode call) {
        HookEvent event = TestProject.bash("")
                .with("tool_name", call.get(0))
                .with("tool_input", call.get(1))
                .with("session_id", "one")
                .with("cwd", project.places().project().toString());
        call.path(2).forEachEntry(event.input()::set);
        return event;
    }

    TestProject.Output verify(Path program, Path recording) {
        return project.cli("verify", "--claude", program.toString(), recording.toString(), "--format", "json");
    }

    static List<String> verdicts(TestProject.Output output) {
        assertThat(output.exit()).as(output.err()).isLessThan(2);
        return output.out()
                .lines()
                .map(Json::parse)
                .filter(line -> line.has("client"))
                .map(line -> line.path("client").asText())
                .toList();
    }

    private Map<Path, String> files() throws IOException {
        Map<Path, String> all = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(project.root())) {
            for (Path path : paths.toList()) {
                all.put(
                        path,
                        Files.getLastModifiedTime(path) + (Files.isDirectory(path) ? "" : Files.readString(path)));
            }
        }
        return all;
    }
}
