package dev.hookstudio.permission;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Claude Code was seen to do with each call, under rules, modes and hooks together. */
@Tag("conformance")
@Tag("sandbox")
class OutcomesTest {
    /** Claude Code asks for these, the studio says that they run, and no rule for them is known. */
    private static final Set<String> UNEXPLAINED = Set.of("ls 3>&1", "echo \"a $/\"", "for i in 1; do ls; done");

    @TempDir
    Path root;

    @ParameterizedTest(name = "{0}")
    @CsvSource({"outcomes, 0", "outcomes-everyday, 0", "outcomes-explored, 3", "outcomes-written, 0"})
    void noRecordedCallIsJudgedWronglyAndFewAreUnknown(String file, int unknowns) throws IOException {
        List<String> wrong = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        int count = 0;
        for (String line : Resources.text(getClass(), "/conformance/" + file + ".jsonl")
                .lines()
                .toList()) {
            var project = new TestProject(Files.createTempDirectory(root, "case"));
            project.write(Json.parse(line).path("files"));
            JsonNode recorded = Json.parse(project.moved(line).replace("../shop", "../project"));
            Map<String, String> results = replay(project, recorded);
            for (int i = 0; i < recorded.path("calls").size(); i++, count++) {
                JsonNode call = recorded.path("calls").get(i);
                String seen = call.get(2).asText();
                String result = results.get("call" + i);
                if (!seen.equals(result)
                        && !UNEXPLAINED.contains(call.at("/1/command").asText())) {
                    boolean declined =
                            "unknown".equals(result) && call.get(0).asText().equals("Bash") && !seen.equals("denied");
                    (declined ? unknown : wrong).add(recorded.path("name").asText() + " " + call + ": " + result);
                }
            }
        }
        assertThat(count).isPositive();
        assertThat(wrong).isEmpty();
        assertThat(unknown).hasSize(unknowns);
    }

    /** The result of each call by its id, with the hooks really run. */
    private static Map<String, String> replay(TestProject project, JsonNode recorded) {
        var log = new StringBuilder();
        int number = 0;
        for (JsonNode call : recorded.path("calls")) {
            HookEvent event = TestProject.bash("")
                    .with("tool_name", call.get(0))
                    .with("tool_input", call.get(1))
                    .with("session_id", "recorded")
                    .with("tool_use_id", "call" + number++)
                    .with("permission_mode", recorded.path("mode"))
                    .with("cwd", project.places().project().toString());
            log.append(Json.compact(event.input())).append('\n');
        }
        TestProject.Output output = project.cli(
                "replay", project.write("calls.jsonl", log.toString()).toString(), "--format", "json");
        assertThat(output.exit()).as(output.err()).isZero();
        return output.out()
                .lines()
                .map(Json::parse)
                .filter(trace -> trace.has("event"))
                .collect(Collectors.toMap(
                        trace -> trace.at("/event/tool_use_id").asText(),
                        trace -> trace.at("/outcome/result").asText()));
    }
}
