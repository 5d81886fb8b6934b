package dev.hookstudio.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.Endpoint;
import dev.hookstudio.TestProject;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.match.Match;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A limit of the studio's own is never shown as the hook's doing. */
@Tag("sandbox")
class OwnLimitsTest {
    @TempDir
    Path root;

    private JsonNode run(JsonNode handler, HookEvent event) {
        var project = new TestProject(root);
        project.handler(event.name(), handler);
        return project.cli(
                        "run",
                        project.write("event.json", Json.compact(event.input())).toString(),
                        "--allow-network",
                        "--format",
                        "json")
                .json();
    }

    private static ObjectNode command(String text) {
        return Json.object().put("type", "command").put("command", text);
    }

    private void isUnanswered(JsonNode handler, String cause) {
        JsonNode trace = run(handler, TestProject.bash("ls"));
        assertThat(trace.at("/handlers/0/status").asText()).isEqualTo("unanswered");
        assertThat(trace.at("/handlers/0/why").asText()).contains(cause);
        assertThat(trace.path("toUser")).isEmpty();
    }

    @Test
    void aReplyTooDeepOrTooLongIsUnanswered() {
        isUnanswered(command("echo '" + "{\"a\":".repeat(300) + "1" + "}".repeat(300) + "'"), "limit of the studio");
        isUnanswered(command("printf '{'; head -c 5000000 /dev/zero | tr '\\0' ' '; echo }"), "4 MiB");
    }

    @Test
    void aRequestThatJavaRefusesIsUnanswered() throws IOException {
        try (var endpoint = new Endpoint(200, "")) {
            String url = "http://127.0.0.1:" + endpoint.port();
            ObjectNode handler = Json.object().put("type", "http");
            isUnanswered(handler.put("url", url + "/?tools=Bash|Edit"), "HTTP client");
            handler.put("url", url).putObject("headers").put("Host", "localhost");
            isUnanswered(handler, "HTTP client");
        }
    }

    @Test
    void aToolOutputOfTheWrongShapeIsIgnored() {
        JsonNode trace = run(
                command(
                        "echo '{\"hookSpecificOutput\": {\"hookEventName\": \"PostToolUse\", \"updatedToolOutput\": \"x\"}}'"),
                TestProject.bash("ls").with("hook_event_name", "PostToolUse"));
        assertThat(trace.at("/handlers/0/result").asText()).isEqualTo("ok");
        assertThat(trace.path("toClaude")).isEmpty();
    }

    @Test
    void todaysRegexesMatchOrAreUnknownButAreNotCalledInvalid() {
        Map<Match.Answer, List<String>> onBash = Map.of(
                Match.Answer.HIT,
                        List.of(
                                "(?i:bash)",
                                "^(?i:[a-c]ASH)$",
                                "(?i:b(?-i:ash))",
                                "(?<=B)ash",
                                "(?<!x)Bash",
                                "(?<t>Ba)sh",
                                "(?s:B.sh)",
                                "(?m:^Bash$)",
                                "(?:Bash)"),
                Match.Answer.MISS,
                        List.of(
                                "(?i:b)ASH",
                                "^(?i:[^b])ash",
                                "(?i:b(?-i:ASH))",
                                "(?i)bash",
                                "(?ii:bash)",
                                "(?x:Bash)",
                                "(?i:bash",
                                "(?<!B)ash"),
                Match.Answer.UNKNOWN, List.of("(?i:(b)\\1)"));
        onBash.forEach((kind, patterns) ->
                patterns.forEach(pattern -> assertThat(new HookMatcher(pattern, Catalogue.get("PreToolUse"))
                                .test("Bash")
                                .kind())
                        .as(pattern)
                        .isEqualTo(kind)));
        Stream.of("(?<t>Bash)|(?<t>Edit)", "Bash{1,99999999999}")
                .forEach(pattern -> assertThat(new HookMatcher(pattern, Catalogue.get("PreToolUse"))
                                .test("Bash")
                                .kind())
                        .as(pattern)
                        .isNotEqualTo(Match.Answer.MISS));
    }
}
