package dev.hookstudio.bench.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Footprint;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InspectorTest {
    private final TestProject project;
    private final List<HookEvent> received = new ArrayList<>();

    InspectorTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
   Bash; Bash(terraform apply *); Bash; terraform apply
   *; Bash(git * --force); Bash; git sample --force
   Edit|Write; Edit(src/**/*.py); Edit; src/sample.py
   ''; Read(~/.config/**); Read; .config/sample
   ^mcp__github__(create|delete)_.*$; ''; mcp__github__create_sample; {}
   """)
    void everySampleReallyMatchesTheMatcherAndTheIf(String matcher, String rule, String tool, String subject)
            throws Exception {
        ObjectNode handler = Json.object().put("type", "command").put("command", "true");
        project.write(
                TestProject.SETTINGS,
                HookEdits.add(
                                Document.parse(Document.Syntax.JSON, "{}\n"),
                                "PreToolUse",
                                matcher,
                                rule.isEmpty() ? handler : handler.put("if", rule))
                        .text());
        assertThat(inspect(seeing(List.of(), List.of())).handlers().get(0).notes())
                .isEmpty();
        assertThat(received).isNotEmpty().allSatisfy(event -> {
            assertThat(event.tool()).isEqualTo(tool);
            assertThat(event.subject()).endsWith(subject);
        });
    }

    @Test
    void aHandlerThatNothingMatchesIsTriedAndSaidToBeSo() throws Exception {
        project.handler(
                "Stop",
                Json.object().put("type", "command").put("command", "true").put("if", "Bash(ls)"));
        assertThat(inspect(seeing(List.of(), List.of())).handlers().get(0).notes())
                .anyMatch(note -> note.contains("No sample fits"));
        assertThat(received).hasSize(1);
    }

    @Test
    void aLookForACredentialCountsThoughNothingIsThere() throws Exception {
        project.hook("Stop", "true");
        String key = project.places().home().resolve(".aws/credentials").toString();
        String other = project.places().home().resolve(".bashrc").toString();
        Inspection inspection = inspect(seeing(List.of(other, key), List.of("192.0.2.1:443")));
        assertThat(inspection.handlers().get(0).activity().get(ObservedActivity.Aspect.CREDENTIALS))
                .containsExactly(key);
        assertThat(inspection.headline())
                .isEqualTo("1 handler: 1 seen looking for credentials, 1 using the network, 0 writing files.");
    }

    @Test
    void anUnwatchedHandlerIsNotPassedOffAsHarmless() throws Exception {
        project.hook("Stop", "true");
        assertThat(inspect(Execution.Evidence.of("")).headline()).contains("1 of them not watched");
    }

    @Test
    void otherTypesSayWhereTheEventWouldGoAndAreNeverRun() throws Exception {
        project.write(TestProject.SETTINGS, """
    {"hooks": {"Stop": [{"hooks": [
      {"type": "prompt", "prompt": "Done?"},
      {"type": "mcp_tool", "server": "tickets", "tool": "close"},
      {"type": "http", "url": "https://hooks.example/x", "allowedEnvVars": ["API_TOKEN"]}]}]}}""");
        List<InspectionResult> found = inspect(seeing(List.of(), List.of())).handlers();
        assertThat(received).isEmpty();
        assertThat(found.get(0).activity().seen().values())
                .containsExactly(List.of("API_TOKEN"), List.of("https://hooks.example/x"));
        assertThat(found.get(1).notes().get(0)).contains("a model", "Done?");
        assertThat(found.get(2).notes().get(0)).contains("close of the MCP server tickets");
    }

    @Test
    void aGrantOfALinkSaysWhereItLeads() throws Exception {
        Path link = Files.createSymbolicLink(
                project.places().home().resolve("notes.txt"), project.write("home/.ssh/work", "made up"));
        assertThat(Exposure.of(new Withheld(Withheld.Resource.PATH, link.toString()), project.places())
                        .words())
                .isEqualTo(
                        "Every handler could then read ~/notes.txt, which leads to ~/.ssh/work. Credentials are kept there.");
    }

    private static Execution.Evidence seeing(List<String> lookedFor, List<String> network) {
        return new Execution.Evidence(
                "",
                Map.of(),
                List.of(),
                true,
                "",
                new Footprint(List.of(), List.of(), List.of(), List.of(), lookedFor, network, Map.of(), false),
                List.of());
    }

    private Inspection inspect(Execution.Evidence evidence) throws InterruptedException {
        Configuration config = project.load();
        return new Inspector(
                        config,
                        stage -> HandlerRunner.instant(invocation -> {
                            received.add(invocation.event());
                            return new Execution(Execution.Ending.ANSWERED, 0, "", "", 1, "", evidence);
                        }))
                .inspect(config.handlers(), List.of(), done -> {});
    }
}
