package dev.hookstudio.replay.insights;

import static dev.hookstudio.replay.Sessions.call;
import static dev.hookstudio.replay.Sessions.prompt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.ReplaySummary;
import dev.hookstudio.replay.Sessions;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InsightsTest {
    private final TestProject project;
    private final Sessions sessions;

    InsightsTest(@TempDir Path root) {
        project = new TestProject(root);
        sessions = new Sessions(project);
    }

    @Test
    void aSuggestedRuleLetsThroughWhatItSaysOnceItIsSaved() throws Exception {
        HookEvent[] calls = {
            call("a", "git push"),
            call("a", "git push"),
            call("a", "git push --force"),
            call("a", "git push && make all"),
            call("a", "ls")
        };
        PermissionPrompts.AskedCommand push =
                insights(calls).permissionPrompts().kinds().get(0);
        PermissionPrompts.Suggestion suggestion = push.suggestion().orElseThrow();

        assertThat(push.count()).isEqualTo(4);
        assertThat(suggestion.rule()).isEqualTo("Bash(git push *)");
        assertThat(suggestion.count()).isEqualTo(3);
        assertThat(suggestion.calls().get(0).risk()).isEqualTo("overwrites remote history");

        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(step -> suggestion.draft(step, project.places()));
        drafts.saveAll();
        assertThat(insights(calls).permissionPrompts().headline().orElseThrow()).contains("1 of 5 calls");
    }

    @Test
    void aRiskyCallThatADenyOrAskRuleCoversIsNotListedAsUnguarded() throws Exception {
        project.write(TestProject.SETTINGS, """
            {"permissions": {"deny": ["Bash(rm -rf *)"], "ask": ["Bash(git push *)"], "allow": ["Bash(npm *)"]}}""");
        Insights insights =
                insights(call("a", "rm -rf build"), call("a", "git push --force"), call("a", "npm publish"));
        assertThat(insights.unguarded()).extracting(Insights.Unguarded::risk).containsExactly("publishes a package");
    }

    @Test
    void theSummaryCountsTheCallsOfEveryRuleAlsoOfThoseThatDoNotDecide() {
        project.write(TestProject.SETTINGS, """
            {"permissions": {"deny": ["Bash(git push *)", "Read(.env)"],
              "allow": ["Bash(make *)", "Bash(make test)", "Bash(cargo *)"]}}""");
        Path log = sessions.log(
                call("a", "make test"),
                call("a", "CI=1 make test"),
                call("a", "make all && git push"),
                call("a", "cat .env"));

        List<String> lines = project.cli("replay", "--match-only", "--format", "json", log.toString())
                .out()
                .lines()
                .toList();
        assertThat(Json.parse(lines.get(lines.size() - 1)).at("/summary/rules"))
                .extracting(rule -> rule.path("rule").asText() + " " + rule.path("hits"))
                .containsExactly(
                        "Bash(git push *) 1", "Read(.env) 1", "Bash(make *) 3", "Bash(make test) 2", "Bash(cargo *) 0");
    }

    @Test
    void aNullCommandNamesNoProgram() {
        Path log = sessions.log(call("a", "").with("tool_input", Json.object().putNull("command")));

        assertThat(project.cli("replay", "--match-only", log.toString()).out())
                .contains("1 event")
                .doesNotContain("null");
    }

    @Test
    void theCommandLineNamesARuleForEachKindOfTool() {
        Path log = sessions.log(
                call("a", "npm test"),
                call("a", "")
                        .with("tool_name", "Write")
                        .with(
                                "tool_input",
                                Json.object().put("file_path", project.places().project() + "/src/a.js")),
                call("a", "")
                        .with("tool_name", "WebFetch")
                        .with("tool_input", Json.object().put("url", "https://shop.example/a")),
                call("a", "").with("tool_name", "mcp__db__query"));

        assertThat(project.cli("replay", "--match-only", log.toString()).out())
                .contains(
                        "allowing Bash(npm test *) would let 1 call through",
                        "Edit(/src/**)",
                        "WebFetch(domain:shop.example)",
                        "allowing mcp__db__query");
    }

    @Test
    void anInterpreterGetsNoWildcardAndAnAskRuleNoSuggestion() throws Exception {
        project.write("project/.claude/settings.json", "{\"permissions\": {\"ask\": [\"Bash(npm publish *)\"]}}");

        assertThat(insights(call("a", "python3 build.py"), call("a", "npm publish"))
                        .permissionPrompts()
                        .kinds())
                .extracting(kind -> kind.suggestion()
                        .map(PermissionPrompts.Suggestion::rule)
                        .orElse("none"))
                .containsExactly("none", "Bash(python3 build.py)");
    }

    @Test
    @Tag("sandbox")
    void contextCountsAsRepeatedWithinASessionOnlyAndAsCutOverTheLimit() throws Exception {
        project.hook("UserPromptSubmit", "head -c 10001 /dev/zero | tr '\\0' x");

        HandlerCosts costs = insights(
                        prompt("one"), prompt("two"), prompt("three").with("session_id", "other"))
                .fired()
                .get(0)
                .costs();

        assertThat(costs.bySession().size()).isEqualTo(2);
        assertThat(String.join(" ", costs.contextWarnings()))
                .contains("again on 1 prompt,", "cut 3 times", "10,001 characters");
    }

    private Insights insights(HookEvent... events) throws InterruptedException {
        Replay replay = sessions.replay();
        var summary = new ReplaySummary(replay);
        replay.run(Recording.of(sessions.log(events)), summary);
        return summary.insights();
    }
}
