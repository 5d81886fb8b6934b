package dev.hookstudio.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.Endpoint;
import dev.hookstudio.TestProject;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What Claude Code was seen to do, case by case, through the command line and the sandbox. */
@Tag("sandbox")
@Tag("conformance")
class ConformanceTest {
    private static final Pattern MARKER = Pattern.compile("(?:OUT|ERR|WHY|CTX|NOTE|STOP)_[A-Z]\\b");
    private static final Pattern SCRIPT = Pattern.compile("(?<=hooks/)[A-Z](?=\\.sh)");

    @TempDir
    Path root;

    @TestFactory
    Stream<DynamicTest> theStudioDoesWhatClaudeCodeDid() {
        return Resources.text(getClass(), "/conformance/cases.jsonl")
                .lines()
                .map(line -> dynamicTest(Json.parse(line).path("name").asText(), () -> check(line)));
    }

    private void check(String line) throws IOException, InterruptedException {
        JsonNode http = Json.parse(line).path("http");
        try (var endpoint = new Endpoint(http.path(0).asInt(200), http.path(1).asText())) {
            JsonNode recorded = Json.parse(line.replace("127.0.0.1:8765", "127.0.0.1:" + endpoint.port()));
            var project = new TestProject(Files.createTempDirectory(root, "case"));
            project.write(recorded.path("files"));
            for (String command : Json.texts(recorded.path("setup"))) {
                var shell = new ProcessBuilder("sh", "-c", project.moved(command))
                        .directory(project.places().project().toFile());
                shell.environment().put("HOME", project.places().home().toString());
                assertThat(shell.start().waitFor()).as(command).isZero();
            }
            List<String> words = new ArrayList<>(List.of(
                    "run",
                    project.write("event.json", project.moved(Json.compact(recorded.path("event"))))
                            .toString(),
                    "--format",
                    "json"));
            recorded.path("plugins")
                    .forEach(plugin -> words.addAll(List.of(
                            "--plugin-dir",
                            project.root().resolve(plugin.asText()).toString())));
            if (recorded.has("http")) {
                words.add("--allow-network");
            }
            if (recorded.has("verdict")) {
                words.addAll(List.of("--assume", Json.compact(recorded.path("verdict"))));
            }
            Json.texts(recorded.path("skills")).forEach(skill -> words.addAll(List.of("--skill", skill)));
            words.addAll(List.of(
                    "--project",
                    project.moved(recorded.path("start").asText("/srv/shop")),
                    "--home",
                    project.places().home().toString(),
                    "--managed-dir",
                    project.places().managedDir().toString()));
            TestProject.Output output = TestProject.bare(words.toArray(String[]::new));
            assertThat(output.exit()).as(output.err()).isZero();
            ObjectNode seen = observable(output.json(), recorded);
            recorded.path("expect")
                    .forEachEntry((key, expected) -> assertThat(Json.compact(seen.path(key)))
                            .as(recorded.path("name").asText() + ": " + key)
                            .isEqualTo(Json.compact(expected)));
        }
    }

    private static ObjectNode observable(JsonNode trace, JsonNode recorded) {
        String decision = trace.path("decision").asText();
        List<JsonNode> ran = trace.path("handlers")
                .valueStream()
                .filter(handler -> handler.path("status").asText().equals("ran"))
                .toList();
        ObjectNode seen = Json.object()
                .put("decision", decision)
                .put("halts", trace.path("halts").asBoolean())
                .put(
                        "proceeds",
                        !Set.of("block", "defer").contains(decision)
                                && !trace.path("halts").asBoolean())
                .put(
                        "errors",
                        ran.stream()
                                .filter(handler ->
                                        handler.path("result").asText().equals("error"))
                                .count())
                .put(
                        "command",
                        trace.path("updatedInput")
                                .path("command")
                                .asText(recorded.at("/event/tool_input/command").asText()));
        seen.set(
                "ran",
                Json.array(ran.stream()
                        .flatMap(handler -> found(SCRIPT, handler.path("command") + " " + handler.path("args")))
                        .sorted()
                        .toList()));
        seen.set(
                "toClaude",
                Json.array(found(MARKER, trace.path("toClaude").toString())
                        .distinct()
                        .sorted()
                        .toList()));
        return seen.set(
                "toUser",
                Json.array(Json.texts(recorded.at("/expect/toUser")).stream()
                        .filter(trace.path("toUser").toString()::contains)
                        .toList()));
    }

    private static Stream<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group);
    }
}
