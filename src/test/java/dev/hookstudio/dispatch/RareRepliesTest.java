package dev.hookstudio.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the recorded cases do not reach. */
@Tag("sandbox")
class RareRepliesTest {
    private final TestProject project;

    RareRepliesTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    private Trace run(String event) throws InterruptedException {
        return project.run(new HookEvent(Json.object().put("hook_event_name", event)));
    }

    @Test
    void aHandlerUnderAKeyThatIsNoEventNeverRuns() throws InterruptedException {
        project.hook("BeforeTool", "exit 2");
        Trace trace = run("BeforeTool");
        assertThat(trace.chosen()).isEmpty();
        assertThat(trace.verdict()).contains("is not an event");
    }

    @Test
    void aRewakingHandlersComplaintComesOnALaterTurn() throws InterruptedException {
        project.handler(
                "PostToolUse",
                Json.object()
                        .put("type", "command")
                        .put("command", "echo Tests fail >&2; exit 2")
                        .put("asyncRewake", true));
        Trace trace = run("PostToolUse");
        assertThat(trace.toClaude()).isEmpty();
        assertThat(TraceJson.of(trace).path("toClaudeLater").toString()).contains("Tests fail");
    }

    @Test
    void aStopGateThatMentionsAMissingFileLetsGoAndTheTraceSaysWhy() throws InterruptedException {
        project.hook("Stop", "cat notes.txt || exit 2");
        Trace trace = run("Stop");
        assertThat(trace.keepsWorking()).isFalse();
        assertThat(trace.runs().get(0).why()).contains("\"No such file\"", "stdout is empty");
    }

    @Test
    void aGuardThatExpectsARelativePathNeverFires() throws InterruptedException {
        project.hook("PreToolUse", "case $(jq -r .tool_input.file_path) in migrations/*) exit 2;; esac");
        Trace trace =
                project.run(TestProject.bash("").with("tool_name", "Write").withInput("file_path", "migrations/1.sql"));
        assertThat(trace.decision()).isEqualTo(Decision.NONE);
        assertThat(trace.event().toolPath()).contains(project.places().project() + "/migrations/1.sql");
    }

    @Test
    void decliningAnElicitationBlocksIt() throws InterruptedException {
        project.hook(
                "Elicitation",
                "echo '{\"hookSpecificOutput\": {\"hookEventName\": \"Elicitation\", \"action\": \"decline\"}}'");
        assertThat(run("Elicitation").decision()).isEqualTo(Decision.BLOCK);
    }

    @Test
    void sessionStartSkipsAnHttpHandler() throws InterruptedException {
        project.handler("SessionStart", Json.object().put("type", "http").put("url", "https://hooks.example/start"));
        assertThat(run("SessionStart").allRuns())
                .singleElement()
                .returns(HandlerRun.Status.SKIPPED, HandlerRun::status);
    }

    @ParameterizedTest
    @CsvSource({"model, \"ok\"", "http, \"status\""})
    void anAnswerWithoutItsMainFieldIsRefused(String kind, String field) {
        assertThatThrownBy(() -> CannedAnswers.of(Json.object().set(kind, Json.object())))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(field);
    }

    @Test
    void aMoveIsWarnedOfWhatTheNewPlaceLacks() {
        project.hook("Stop", "\"$CLAUDE_PLUGIN_ROOT\"/gate.sh");
        Places places = project.places();
        var agent = new Source(Layer.AGENT, places.project().resolve(".claude/agents/scout.md"), "scout", null);
        assertThat(MoveCheck.warnings(
                        project.load().handlers().get(0), List.of(places.home().resolve("gate.sh")), agent, places))
                .anyMatch(warning -> warning.contains("your home folder"))
                .anyMatch(warning -> warning.contains("only while scout is active"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Edit | echo a >notes.txt
        Bash(make *) | cd "$THERE" && make
        Bash(ls *) | cat ~other/notes.txt
        """)
    void anAllowRuleIsNotStretchedOverWhatItMayNotCover(String rule, String command) throws InterruptedException {
        project.write(TestProject.SETTINGS, "{\"permissions\": {\"allow\": [\"" + rule + "\"]}}");
        assertThat(project.run(TestProject.bash(command)).ruling().orElseThrow().callVerdict())
                .isEqualTo(CallVerdict.ASKS);
    }
}
