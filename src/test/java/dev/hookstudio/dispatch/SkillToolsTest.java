package dev.hookstudio.dispatch;

import static dev.hookstudio.TestProject.bash;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a skill's {@code allowed-tools} do to the later calls of a replayed session. */
class SkillToolsTest {
    private static final HookEvent SKILL =
            bash("").with("tool_name", "Skill").with("tool_input", Json.object().put("skill", "ship"));
    private static final HookEvent SKILL_RAN = SKILL.with("hook_event_name", "PostToolUse");
    private static final HookEvent EXPANSION = event("UserPromptExpansion").with("command_name", "ship");
    private static final HookEvent COVERED = bash("make ship now");

    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
        skill("allowed-tools: Bash(make ship *)");
    }

    @Test
    void theyHoldFromTheSkillToTheNextPrompt() {
        assertThat(replay(COVERED, SKILL, SKILL_RAN, COVERED, bash("make other"), prompt("Again"), COVERED))
                .containsExactly("asks", "runs", "asks", "asks");
    }

    @Test
    void aPromptThatIsTypedWhileClaudeWorksDoesNotEndThem() {
        Session session = Session.withSkills(List.of("ship"));
        Trace typed = Trace.recorded(prompt("Also this"), false);
        assertThat(session.after(typed, true).turn().certain()).containsExactly("ship");
        assertThat(session.after(typed, false).turn().certain()).isEmpty();
    }

    @Test
    void aCoveredCallIsUnknownWhileNothingShowsThatTheUserAgreedToTheSkill() {
        assertThat(replay(SKILL, COVERED, bash("make other"))).containsExactly("unknown", "asks");
        project.write(TestProject.SETTINGS, "{\"permissions\": {\"allow\": [\"Skill(ship)\"]}}");
        assertThat(replay(SKILL, COVERED)).containsExactly("runs");
    }

    @Test
    void aTypedCommandBringsThemWhicheverOfItsTwoEventsComesFirst() {
        assertThat(replay(EXPANSION, prompt("/ship v2"), COVERED)).containsExactly("runs");
        assertThat(replay(prompt("/ship"), EXPANSION, COVERED)).containsExactly("runs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "allowed-tools: Read, Bash(make a, b) Bash(make ship:*)",
                "allowed-tools: [Read, \"Bash(make ship *)\"]",
                "allowed-tools:\r\n  - Read\r\n  - Bash(make ship *)"
            })
    void theyMayBeWrittenAsTextOrAsAList(String frontmatter) {
        skill(frontmatter);
        assertThat(replay(EXPANSION, COVERED, bash("make b"))).containsExactly("runs", "asks");
    }

    @Test
    void theyMayNameTheSkillsFolder() {
        skill("allowed-tools: Bash(${CLAUDE_SKILL_DIR}/go.sh *)");
        assertThat(replay(EXPANSION, bash(project.places().project() + "/.claude/skills/ship/go.sh")))
                .containsExactly("runs");
    }

    @Test
    void thoseOfAForkedSkillHoldOnlyInASubagent() {
        skill("context: fork\nallowed-tools: Bash(make ship *)");
        assertThat(replay(EXPANSION, COVERED.with("agent_id", "a1"), COVERED)).containsExactly("runs", "asks");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"permissions\": {\"deny\": [\"Skill(ship)\"]}}",
                "{\"permissions\": {\"ask\": [\"Bash(make *)\"]}}",
                "{\"allowManagedPermissionRulesOnly\": true}"
            })
    void theSettingsStillHaveTheLastWord(String settings) {
        project.write("managed/managed-settings.json", settings);
        assertThat(replay(SKILL, SKILL_RAN, COVERED)).containsExactly("asks");
    }

    @Test
    @Tag("sandbox")
    void aFilteredReplayThatRunsHandlersGivesTheSameVerdicts() {
        assertThat(replay(List.of("--only", "tool:Bash"), SKILL, SKILL_RAN, COVERED, prompt("Again"), COVERED))
                .containsExactly("runs", "asks");
    }

    private void skill(String frontmatter) {
        project.write(
                "project/.claude/skills/ship/SKILL.md", "---\ndescription: Ships\n" + frontmatter + "\n---\nGo.\n");
    }

    private List<String> replay(HookEvent... events) {
        return replay(List.of("--match-only"), events);
    }

    /** The results of the Bash calls. */
    private List<String> replay(List<String> options, HookEvent... events) {
        String log = Stream.of(events)
                .map(event -> event.with("session_id", "s")
                                .with("cwd", project.places().project().toString()) + "\n")
                .collect(joining());
        Stream<String> command =
                Stream.of("replay", project.write("log.jsonl", log).toString(), "--format", "json");
        return project.cli(Stream.concat(command, options.stream()).toArray(String[]::new))
                .out()
                .lines()
                .map(Json::parse)
                .filter(trace -> trace.at("/event/tool_name").asText().equals("Bash"))
                .map(trace -> trace.at("/outcome/result"))
                .map(JsonNode::asText)
                .toList();
    }

    private static HookEvent prompt(String text) {
        return event("UserPromptSubmit").with("prompt", text);
    }

    private static HookEvent event(String name) {
        return new HookEvent(Json.object().put("hook_event_name", name));
    }
}
