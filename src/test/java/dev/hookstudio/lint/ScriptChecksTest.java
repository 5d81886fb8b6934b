package dev.hookstudio.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Places;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each kind of fault in a script, beside a sound script that looks much like it. */
class ScriptChecksTest {
    private TestProject project;

    @BeforeEach
    void scratch(@TempDir Path root) {
        project = new TestProject(root);
    }

    @ParameterizedTest(name = "{0} {3}")
    @MethodSource
    void aScriptRaisesItsCheckAndNoOther(String check, String event, String interpreter, String body) {
        script(event, interpreter, body);
        assertThat(findings().stream().filter(finding -> finding.severity() != Severity.HINT))
                .extracting(Finding::id)
                .isEqualTo(Stream.ofNullable(check).toList());
    }

    static Stream<Arguments> aScriptRaisesItsCheckAndNoOther() {
        return Stream.of(
                arguments("input-not-read", "PreToolUse", "bash", """
                        echo "$PAYLOAD" | jq -r .tool_name >>log
                        """),
                arguments("input-not-read", "PreToolUse", "bash", "if [[ $1 == *sudo* ]]; then exit 2; fi"),
                arguments(null, "PreToolUse", "bash", """
                        PAYLOAD=$(cat)
                        echo "$PAYLOAD" | jq -r .tool_name >>log
                        """),
                arguments("unset-variable", "PreToolUse", "node", "if (process.env.TOOL_INPUT) process.exit(2);"),
                arguments("denial-without-reason", "PreToolUse", "python3", """
                        import sys
                        print("Ask first")
                        sys.exit(2)
                        """),
                arguments(null, "PreToolUse", "python3", """
                        import sys
                        print("Ask first", file=sys.stderr)
                        sys.exit(2)
                        """),
                arguments("json-on-stderr", "PreToolUse", "bash", """
                        echo '{"decision":"approve"}' >&2; exit 2
                        """),
                arguments("comparison-never-holds", "PreToolUse", "python3", """
                        import json, sys
                        if json.load(sys.stdin)["tool_name"] == "bash":
                          sys.exit(2)
                        """),
                arguments(null, "PreToolUse", "bash", "case $(jq -r .tool_name) in Task|Agent) exit 2;; esac"),
                arguments("echo-mangles-json", "PreToolUse", "sh", """
                        all=$(cat)
                        echo "$all" | jq .cwd >>log
                        """),
                arguments(null, "PreToolUse", "sh", """
                        all=$(cat)
                        printf %s "$all" | jq .cwd >>log
                        """),
                arguments("starts-itself", "Stop", "bash", """
                        claude --print "Sum up" >>notes
                        """),
                arguments(null, "Stop", "bash", """
                        [ -n "$INNER" ] && exit 0
                        INNER=1 claude --print "Sum up" >>notes
                        """),
                arguments("no-terminal", "Stop", "bash", "echo Done >/dev/tty"),
                arguments("worktree-not-created", "WorktreeCreate", "bash", "date >>log"),
                arguments(null, "WorktreeCreate", "bash", "mktemp -d"),
                arguments("script-syntax", "Stop", "bash", """
                        for f in a b; do
                          touch "$f"
                        """),
                arguments("script-syntax", "Stop", "python3", """
                        def main(:
                          pass
                        """),
                arguments("script-missing", "Stop", "bash", """
                        source "$CLAUDE_PROJECT_DIR/gone.sh"
                        """),
                arguments(null, "Stop", "bash", """
                        if [ -f "$CLAUDE_PROJECT_DIR/gone.sh" ]; then source "$CLAUDE_PROJECT_DIR/gone.sh"; fi
                        """),
                arguments(null, "PreToolUse", "bash", """
                        logger sent || { echo "connection refused" >&2; exit 1; }
                        """));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void whatIsHarmlessIsAHint(String check, String event, String command) {
        project.hook(event, command);
        assertThat(findings()).singleElement().returns(check, Finding::id).returns(Severity.HINT, Finding::severity);
    }

    static Stream<Arguments> whatIsHarmlessIsAHint() {
        return Stream.of(
                arguments("message-to-nobody", "PostToolUse", "echo \"Remember the changelog\""),
                arguments("cannot-block", "PostToolUse", "echo \"Denied: too late\" >&2; exit 2"),
                arguments("npx-on-every-call", "PostToolUse", "npx prettier --check ."));
    }

    @ParameterizedTest
    @CsvSource({"Bash, 1", "Bash|PowerShell, 0"})
    void aGuardOnCommandsIsToldOfPowerShell(String matcher, int hints) {
        project.write(
                TestProject.SETTINGS,
                hooks("PreToolUse", matcher, "jq -r .tool_input.command | grep -q sudo && exit 2"));
        assertThat(findings())
                .filteredOn(finding -> finding.id().equals("guard-misses-powershell"))
                .hasSize(hints);
    }

    @ParameterizedTest
    @CsvSource({"PreToolUse, mcp__db__drop, 1", "PreToolUse, mcp__plugin_kit_db__drop, 0", "SubagentStart, scout, 1"})
    void aPluginsOwnNamesAreScoped(String event, String matcher, int faults) {
        project.write("kit/.claude-plugin/plugin.json", "{\"name\": \"kit\"}");
        project.write("kit/.mcp.json", "{\"mcpServers\": {\"db\": {}}}");
        project.write("kit/agents/scout.md", "---\nname: scout\n---\n");
        project.write("kit/hooks/hooks.json", hooks(event, matcher, "true"));
        Places plain = project.places();
        var places = new Places(
                plain.project(),
                plain.home(),
                plain.configDir(),
                plain.managedDir(),
                List.of(project.root().resolve("kit")));
        assertThat(LinterTest.lint(Configuration.load(places)))
                .filteredOn(finding -> finding.id().equals("matcher-never-matches"))
                .hasSize(faults);
    }

    @Test
    void aSplitPathMakesPythonBlock() {
        project.write("project/check.py", "pass\n");
        project.hook("PreToolUse", "python3 $CLAUDE_PROJECT_DIR/check.py");
        assertThat(findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .startsWith("Everything that this handler matches is blocked");
    }

    @Test
    void aSessionBelowTheRootLacksItsHooks() {
        project.hook("Stop", "true");
        project.write("project/.git/HEAD", "");
        Path below = project.write("project/web/index.html", "").getParent();
        Places plain = project.places();
        assertThat(findings()).isEmpty();
        assertThat(LinterTest.lint(Configuration.load(Places.of(below, plain.home(), plain.managedDir()))))
                .extracting(Finding::id)
                .containsExactly("settings-not-loaded");
    }

    @Test
    void fixingQuotesEveryPathAndMakesNoBlocker() {
        String body = "touch $CLAUDE_PROJECT_DIR/a\n".repeat(30) + "echo Blocked >&2; exit 1";
        script("PreToolUse", "bash", body);
        project.cli("lint", "--fix");
        assertThat(project.read("project/hook"))
                .endsWith("touch \"$CLAUDE_PROJECT_DIR\"/a\n".repeat(30) + "echo Blocked >&2; exit 1\n");
    }

    @ParameterizedTest
    @MethodSource
    void aHandlersFieldsAreJudgedByWhatTheyDo(String field, String check) {
        project.write(
                TestProject.SETTINGS,
                hooks("PreToolUse", "WebFetch", "true").replace("\"type\"", field + ", \"type\""));
        assertThat(findings().stream().map(Finding::id).toList())
                .isEqualTo(Stream.ofNullable(check).toList());
    }

    static Stream<Arguments> aHandlersFieldsAreJudgedByWhatTheyDo() {
        return Stream.of(
                arguments("\"timeout\": 7200", null),
                arguments("\"timeout\": 60000", "timeout-in-milliseconds"),
                arguments("\"if\": \"WebFetch(domain:docs.example)\"", "if-never-matches"));
    }

    @Test
    void aHandlerIsNamedAfterWhatItStartsAndItsFormerNameStillMatches() {
        project.hook("PreToolUse", ". ./env.sh && ./guard.sh");
        project.write("project/env.sh", "");
        project.write("project/guard.sh", "#!/bin/sh\n");
        assertThat(project.load().handlers().get(0).name()).isEqualTo("guard.sh");
        Finding finding = findings().get(0);
        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(step -> Ignores.add(step, project.places(), finding, "Always at the root"));
        drafts.saveAll();
        String list = "project/.hook-studio/ignored.json";
        project.write(list, project.read(list).replace("PreToolUse guard.sh", "PreToolUse env.sh"));
        assertThat(findings()).isEmpty();
    }

    private void script(String event, String interpreter, String body) {
        project.write("project/hook", "#!/usr/bin/env " + interpreter + "\n" + body + "\n");
        project.hook(event, "\"$CLAUDE_PROJECT_DIR\"/hook");
    }

    private static String hooks(String event, String matcher, String command) {
        return "{\"hooks\": {\"%s\": [{\"matcher\": \"%s\", \"hooks\": [{\"type\": \"command\", \"command\": \"%s\"}]}]}}"
                .formatted(event, matcher, command);
    }

    private List<Finding> findings() {
        return LinterTest.lint(project.load());
    }
}
