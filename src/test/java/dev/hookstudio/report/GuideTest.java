package dev.hookstudio.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.share.Shareable;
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

class GuideTest {
    private static final String SCRIPT = "<script>alert(1)</script>";
    private static final String TOKEN = "ghp_" + "a1B2".repeat(9);

    private TestProject project;

    @BeforeEach
    void begin(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    void markupInACommandOrAReasonStaysText() {
        project.hook("PreToolUse", "echo '" + SCRIPT + "'\n```\n# [x](javascript:y)");
        project.write("project/.hook-studio/cases/a.json", """
            {"version": 1, "name": "%1$s", "event": {"hook_event_name": "Stop"}, "expect": {"toClaude": ["%1$s"]}}""".formatted(SCRIPT));
        assertThat(guide("guide.html")).doesNotContain("<script").contains("&lt;script&gt;alert(1)");
        List<String> prose = guide("guide.md")
                .lines()
                .filter(line -> !line.startsWith("    "))
                .toList();
        assertThat(prose).noneMatch(line -> line.contains("<script") || line.contains("[x]"));
        assertThat(prose).filteredOn(line -> line.startsWith("```")).containsExactly("```mermaid", "```");
    }

    @ParameterizedTest
    @ValueSource(strings = {"guide.html", "guide.md"})
    void secretsAndHomePathsAreMaskedEvenWhereANameIsCutShort(String name) {
        project.hook(
                "PostToolUse",
                "notify --channel builds " + TOKEN + " " + project.places().home() + "/notes /Users/kim/notes");
        assertThat(guide(name))
                .contains("… ~/notes ~/notes")
                .doesNotContain("a1B2", "kim", project.root().toString());
    }

    @Test
    void theTeamsRulesModeAndTheOrderAreTaughtWithoutTheAuthorsOwn() {
        project.write(TestProject.SETTINGS, """
      {"permissions": {"defaultMode": "acceptEdits", "allow": ["Bash(curl -u %s *)"], "deny": ["Read(%s)"]}}""".formatted(TOKEN, SCRIPT));
        project.write(
                "project/.claude/settings.local.json",
                "{\"permissions\": {\"defaultMode\": \"plan\", \"ask\": [\"Bash(my-own *)\"]}}");
        assertThat(guide("guide.md"))
                .containsSubsequence(
                        "The first of these that applies decides",
                        "Default mode: acceptEdits",
                        "1 deny rule in Project",
                        "1 allow rule in Project")
                .doesNotContain("my-own", "a1B2");
        assertThat(guide("guide.html")).contains("Read(&lt;script&gt;").doesNotContain("<script");
        assertThat(guide("guide.md", "--personal")).contains("Default mode: plan", "Bash(my-own *)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"guide.html", "guide.md"})
    void itOpensWithWhatIsDeniedThenALineForEachHookThenTheDiagram(String name) {
        project.write(TestProject.SETTINGS, """
                {"permissions": {"deny": ["Bash(npm publish:*)"], "ask": ["Bash(make:*)"]}}""");
        protect("--command", "kubectl delete", "--message", "Use the deploy job.");
        project.write("project/.hook-studio/cases/a.json", """
                {"version": 1, "name": "Reset", "expect": {"decision": "block"},
                 "event": {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "git reset --hard"}}}""");
        String page = guide(name);
        String opening = page.substring(0, page.indexOf("When they run"));
        assertThat(opening)
                .containsSubsequence(
                        "What Claude cannot do here",
                        "Run kubectl delete",
                        "Use the deploy job.",
                        "Bash(npm publish:",
                        "Bash git reset --hard",
                        "The hooks",
                        "protect.sh")
                .containsOnlyOnce("kubectl")
                .doesNotContain("Bash(make", "<svg", "mermaid");
    }

    @Test
    void aProtectionIsMaskedAndAPersonalOneIsLeftOutWithItsCases() {
        protect("--command", "mysql --password=Hunter2a", "--message", "Never with Hunter2a or " + SCRIPT);
        protect("--command", "helm uninstall", "--local");
        assertThat(guide("guide.html")).contains("Run mysql").doesNotContain("Hunter2a", "<script", "helm");
        assertThat(guide("guide.html", "--personal")).contains("Run helm uninstall");
    }

    @Test
    void aProtectionThatNoHookEnforcesIsNotPromised() {
        project.write("project/.claude/hooks/protections.json", """
                {"version": 1, "protections": [{"path": "migrations/"}]}""");
        assertThat(guide("guide.md"))
                .contains("No protection, deny rule or saved case")
                .doesNotContain("migrations");
    }

    @Test
    void aSecretAmongTheArgumentsIsMasked() {
        project.handler(
                "Stop",
                Json.parse("{\"type\": \"command\", \"command\": \"notify\", \"args\": [\"--token\", \"hunter22\"]}"));
        assertThat(guide("guide.html")).contains("notify --token …").doesNotContain("hunter22");
    }

    @Test
    void whatIsTheAuthorsOwnIsLeftOutUnlessAskedFor() {
        String front = """
                ---
                name: own
                description: Own
                hooks:
                  Stop:
                    - hooks:
                        - {type: command, command: %s}
                ---
                """;
        project.write("project/.claude/settings.local.json", settings("my-local", ""));
        project.write("home/.claude/settings.json", settings("my-user", "\"enabledPlugins\": {\"mine@m\": true},"));
        project.write("home/.claude/agents/own.md", front.formatted("my-agent"));
        project.write("home/.claude/skills/own/SKILL.md", front.formatted("my-skill"));
        project.write(
                "home/.claude/plugins/installed_plugins.json",
                "{\"plugins\": {\"mine@m\": [{\"installPath\": \"a\"}], \"ours@m\": [{\"installPath\": \"b\"}]}}");
        project.marketplace("m", "mine", "ours");
        project.write("home/.claude/plugins/a/hooks/hooks.json", settings("my-plugin", ""));
        project.write("home/.claude/plugins/b/hooks/hooks.json", settings("our-plugin", ""));
        project.write(TestProject.SETTINGS, settings("our-project", "\"enabledPlugins\": {\"ours@m\": true},"));
        String[] own = {"my-local", "my-user", "my-agent", "my-skill", "my-plugin"};
        assertThat(guide("guide.html")).contains("our-project", "our-plugin").doesNotContain(own);
        assertThat(guide("guide.html", "--personal")).contains(own);
    }

    @Test
    void theAuthorsOwnSwitchDoesNotSilenceTheTeamsHooks() {
        project.hook("PreToolUse", "exit 2");
        project.write("project/.claude/settings.local.json", "{\"disableAllHooks\": true}");
        assertThat(guide("guide.md")).contains("1 hook on 1 event").doesNotContain("disableAllHooks");
        assertThat(guide("guide.md", "--personal")).contains("Never runs. disableAllHooks is on in Local.");
    }

    @Test
    void aFileThatDoesNotParseIsAnOpenProblem() {
        project.write(TestProject.SETTINGS, "{\n// off\n}");
        assertThat(guide("guide.md")).contains("## Open problems", ".claude/settings.json, line 2");
    }

    @Test
    void theGuideNeverReplacesAFileOfHooks() {
        Path agent = project.write("project/.claude/agents/a.md", """
                ---
                name: a
                ---
                """);
        assertThat(project.cli("report", "--output", agent.toString()).exit()).isEqualTo(2);
        assertThat(agent).hasContent("""
                ---
                name: a
                ---
                """);
    }

    @Test
    @Tag("sandbox")
    void aTraceLeadsWithItsVerdictAndIsAsSafeToShareAsTheGuide() throws InterruptedException {
        project.write("project/guard.sh", """
                #!/bin/sh
                echo "%s in $HOME" >&2
                exit 2
                """.formatted(SCRIPT));
        project.hook("PreToolUse", "./guard.sh");
        Trace trace = project.run(TestProject.bash("git push --force " + TOKEN));
        var report = new TraceReport(trace, project.places(), new Shareable(project.load()));
        assertThat(report.html())
                .contains("<h1>Denied by guard.sh (Project).</h1>", "&lt;/script&gt; in ~")
                .doesNotContain("<script", "a1B2", project.root().toString());
        assertThat(report.markdown())
                .startsWith("# Denied by guard.sh (Project).")
                .doesNotContain("a1B2");
    }

    private void protect(String... options) {
        TestProject.Output output = project.cli(
                Stream.concat(Stream.of("protect"), Stream.of(options)).toArray(String[]::new));
        assertThat(output.exit()).as(output.err()).isZero();
    }

    private static String settings(String word, String more) {
        return "{" + more + "\"hooks\": {\"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"" + word
                + "\"}]}]}}";
    }

    private String guide(String name, String... options) {
        TestProject.Output output = project.cli(Stream.concat(
                        Stream.of(
                                "report",
                                "--output",
                                project.root().resolve(name).toString()),
                        Stream.of(options))
                .toArray(String[]::new));
        assertThat(output.exit()).as(output.err()).isZero();
        return project.read(name);
    }
}
