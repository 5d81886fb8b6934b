package dev.hookstudio.dispatch;

import static dev.hookstudio.TestProject.bash;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules that the recorded cases do not reach. */
@Tag("sandbox")
class DispatcherTest {
    private static final String FRONTMATTER = """
                ---
                name: %s
                description: Checks
                hooks:
                  %s:
                    - hooks:
                        - type: command
                          command: exit 2
                          once: true
                ---
                """;

    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
    }

    private HookEvent sample(String event) {
        return Catalogue.sample(Catalogue.get(event), "Bash", project.places().project());
    }

    @Test
    void everyEventsSampleReachesItsHandler() throws Exception {
        assertThat(Catalogue.events()).hasSize(35);
        for (String event : Catalogue.names()) {
            project.hook(event, "jq -r .hook_event_name; test -s \"$(pwd)/.claude/settings.json\"");
            Execution run = project.run(sample(event)).runs().get(0).execution();
            assertThat(run.stdout() + run.exitCode()).isEqualTo(event + "\n0");
        }
    }

    @Test
    void anAgentsStopIsItsSubagentStop() throws Exception {
        project.write("project/.claude/agents/deep/a.md", FRONTMATTER.formatted("reviewer", "Stop"));
        assertThat(project.run(sample("SubagentStop").with("agent_type", "reviewer"))
                        .keepsWorking())
                .isTrue();
        assertThat(project.run(sample("Stop")).runs()).isEmpty();
    }

    @Test
    void aSkillsHookWaitsForTheSkillAndRunsOnce() throws Exception {
        project.write("project/.claude/skills/deploy/SKILL.md", FRONTMATTER.formatted("deploy", "PreToolUse"));
        var dispatcher = new Dispatcher(project.load().effective(), new RealPaths());
        Session session = Session.NEW;
        List<Integer> chosen = new ArrayList<>();
        for (HookEvent event : List.of(
                bash("ls"), sample("UserPromptExpansion").with("command_name", "deploy"), bash("ls"), bash("ls"))) {
            Trace trace = dispatcher.dispatch(event, session, HandlerRunner.MATCH_ONLY);
            session = session.after(trace, false);
            chosen.add(trace.chosen().size());
        }
        assertThat(chosen).containsExactly(0, 0, 1, 0);
    }

    @Test
    void aHandlerThatAnnouncesAsyncDecidesNothingAndSpeaksLater() throws Exception {
        project.hook("PreToolUse", "echo '{\"async\": true}'; echo '{\"systemMessage\": \"done\"}'; exit 2");
        Trace trace = project.run(bash("ls"));
        assertThat(trace.decision()).isEqualTo(Decision.NONE);
        assertThat(trace.later()).containsExactly("done");
    }

    @Test
    void anUnansweredHandlerIsNeverShownAsAVerdict() throws Exception {
        project.handler("PreToolUse", Json.object().put("type", "prompt").put("prompt", "Safe?"));
        assertThat(project.run(bash("ls")).verdict()).startsWith("Unknown");
    }

    @Test
    void handlersOfOneEventRunAtTheSameTime() throws Exception {
        project.write(TestProject.SETTINGS, """
                {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "a"}, {"type": "command", "command": "b"}]}]}}""");
        var both = new CountDownLatch(2);
        Trace trace = new Dispatcher(project.load().effective(), new RealPaths())
                .dispatch(bash("ls"), Session.NEW, invocation -> {
                    both.countDown();
                    return new Execution(
                            Execution.Ending.ANSWERED,
                            both.await(30, TimeUnit.SECONDS) ? 0 : 1,
                            "",
                            "",
                            0,
                            "",
                            Execution.Evidence.of(""));
                });
        assertThat(trace.runs()).hasSize(2).allMatch(run -> run.exitedWith(0));
    }

    @Test
    void movingAProjectsScriptToTheUserLayerIsWarnedOf() {
        project.hook("Stop", "\"$CLAUDE_PROJECT_DIR\"/gate.sh");
        Handler handler = project.load().handlers().get(0);
        Function<Layer, List<String>> to = layer -> MoveCheck.warnings(
                handler,
                List.of(project.places().project().resolve("gate.sh")),
                Source.settings(layer, project.places().settings(layer)),
                project.places());
        assertThat(to.apply(Layer.USER)).singleElement().asString().contains("gate.sh is in this project");
        assertThat(to.apply(Layer.LOCAL)).isEmpty();
    }
}
