package dev.hookstudio.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookstudio.TestProject;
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

/** Sound code that looks faulty raises no alarm, and an alarm names what a run would show. */
class PrecisionTest {
    private TestProject project;

    @BeforeEach
    void scratch(@TempDir Path root) {
        project = new TestProject(root);
    }

    @ParameterizedTest(name = "{0} {2}")
    @MethodSource
    void onlyTheFaultyTwinRaisesAnAlarm(String check, String interpreter, String body) {
        project.write("project/hook", "#!/usr/bin/env " + interpreter + "\n" + body + "\n");
        project.hook("PostToolUse", "\"$CLAUDE_PROJECT_DIR\"/hook");
        assertThat(alarms())
                .extracting(Finding::id)
                .isEqualTo(Stream.ofNullable(check).toList());
    }

    static Stream<Arguments> onlyTheFaultyTwinRaisesAnAlarm() {
        return Stream.of(
                arguments(null, "python3", """
                        import json
                        def say(note=None):
                          out = {}
                          if note is not None:
                            out["systemMessage"] = note
                          print(json.dumps(out))
                        say()
                        """),
                arguments("invalid-output", "python3", """
                        import json
                        print(json.dumps({"systemMessage": None}))
                        """),
                arguments(null, "bash", """
                        echo '{"systemMessage": "Done", "action": "tidied"}'
                        """),
                arguments("invalid-output", "bash", """
                        echo '{"action": "block"}'
                        """),
                arguments(null, "bash", """
                        [ -z "$COPILOT_CLI" ] || echo '{"additionalContext": "Done"}'
                        """),
                arguments("invalid-output", "bash", """
                        echo '{"additionalContext": "Done"}' # as for Copilot
                        """),
                arguments(null, "bash", """
                        cd "${CLAUDE_WORKING_DIRECTORY:-.}"
                        """),
                arguments("unset-variable", "bash", """
                        cd "$CLAUDE_WORKING_DIRECTORY"
                        """),
                arguments(null, "bash", """
                        q() { jq "$@"; }
                        tool=$(q -r .tool_name)
                        touch "${tool:-${CLAUDE_TOOL_NAME:-}}"
                        """),
                arguments("unknown-input-field", "bash", """
                        q() { jq "$@"; }
                        q -r .toolName >>log
                        """),
                arguments(null, "python3", """
                        import json, sys
                        data = json.load(sys.stdin)
                        for key in ("prompt", "user_prompt"):
                          open("log", "a").write(str(data.get(key)))
                        """));
    }

    @ParameterizedTest(name = "{0} {2}")
    @MethodSource
    void aScriptThatIsNotFoundHasItsOwnConsequence(String event, String onFailure, String command, String start) {
        project.write("project/note.py", "pass\n");
        project.write("project/note.sh", "date >>log\n");
        project.write("project/guard.sh", "if grep -q sudo; then echo No >&2; exit 2; fi\n");
        handler(event, "", command, onFailure == null ? "" : ", \"onFailure\": \"block\"");
        assertThat(alarms())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .startsWith(start);
    }

    static Stream<Arguments> aScriptThatIsNotFoundHasItsOwnConsequence() {
        return Stream.of(
                arguments(
                        "PreToolUse",
                        null,
                        "uv run \"$CLAUDE_PROJECT_DIR/gone.py\"",
                        "Everything that this handler matches is blocked by uv's exit 2:"),
                arguments(
                        "PreToolUse",
                        null,
                        "python3 note.py",
                        "Everything that this handler matches is blocked by Python's exit 2 once Claude"),
                arguments(
                        "Stop",
                        null,
                        "uv run $CLAUDE_PROJECT_DIR/note.py",
                        "Claude is kept from stopping by uv's exit 2 in a folder"),
                arguments(
                        "PreToolUse", null, "bash note.sh", "The handler fails without blocking anything once Claude"),
                arguments("PreToolUse", null, "bash guard.sh", "The guard lets everything through once Claude"),
                arguments("PreToolUse", null, "sh guard.sh", "The handler fails once Claude"),
                arguments(
                        "PreToolUse",
                        "block",
                        "bash guard.sh",
                        "Everything that this handler matches is blocked once Claude"),
                arguments(
                        "PostToolUse",
                        null,
                        ". ./note.sh; date >>log",
                        "The handler fails once Claude has changed folder: ./note.sh"));
    }

    @ParameterizedTest
    @CsvSource({
        "startup, bash note.sh, 0",
        "startup|compact, bash note.sh, 1",
        "compact, [ -f note.sh ] && . ./note.sh, 0"
    })
    void aRelativePathIsSoundBeforeAnyTurnOrAfterALook(String matcher, String command, int alarms) {
        project.write("project/note.sh", "date >>log\n");
        handler("SessionStart", matcher, command, "");
        assertThat(alarms()).hasSize(alarms);
    }

    @ParameterizedTest
    @CsvSource({"event_type, hook_event_name, false", "agent_typo, agent_type, false", "sessionId, session_id, true"})
    void aSharedLineIsReportedOnceAndOnlyARespellingIsCertain(String field, String meant, boolean certain) {
        project.write("project/hook", "#!/bin/bash\njq -r ." + field + " >>log\n");
        String groups = "[{\"hooks\": [{\"type\": \"command\", \"command\": \"\\\"$CLAUDE_PROJECT_DIR\\\"/hook\"}]}]";
        project.write(
                TestProject.SETTINGS, "{\"hooks\": {\"Stop\": %s, \"SessionEnd\": %s}}".formatted(groups, groups));
        assertThat(alarms()).singleElement().satisfies(finding -> {
            assertThat(finding.message()).endsWith("Did you mean " + meant + "?");
            assertThat(finding.fix()).isNotNull().returns(certain, Fix::certain);
        });
    }

    @ParameterizedTest
    @CsvSource({"./.claude/hooks.json, 0", "./other.json, 1"})
    void aFileThatTheProjectsOwnManifestNamesIsNotMisplaced(String named, int alarms) {
        project.write("project/.claude-plugin/plugin.json", "{\"name\": \"kit\", \"hooks\": \"" + named + "\"}");
        project.write("project/.claude/hooks.json", "{\"hooks\": {\"Stop\": [{\"hooks\": []}]}}");
        assertThat(alarms()).hasSize(alarms);
    }

    private void handler(String event, String matcher, String command, String more) {
        project.write(
                TestProject.SETTINGS,
                "{\"hooks\": {\"%s\": [{\"matcher\": \"%s\", \"hooks\": [{\"type\": \"command\", \"command\": \"%s\"%s}]}]}}"
                        .formatted(event, matcher, command.replace("\"", "\\\""), more));
    }

    @Test
    void aPathWithADriveIsMissingHereButNotRelative() {
        project.hook("PostToolUse", "node \"D:/shop/hook.js\"");
        assertThat(alarms()).extracting(Finding::id).containsExactly("script-missing");
    }

    private List<Finding> alarms() {
        return LinterTest.lint(project.load()).stream()
                .filter(finding -> finding.severity() != Severity.HINT)
                .toList();
    }

    @Test
    void aSkillsHookHasItsFolderAsThePluginsRoot() {
        project.write("project/.claude/skills/ops/SKILL.md", """
                ---
                description: Ops
                hooks: {Stop: [{hooks: [{type: command, command: 'ls "$CLAUDE_PLUGIN_ROOT"'}]}]}
                ---
                """);
        assertThat(alarms()).isEmpty();
    }

    @Test
    void withArgsEvenAShellScriptNeedsItsFirstLine() {
        Path script = project.write("project/note.sh", "date >>log\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        handler("Stop", "", "${CLAUDE_PROJECT_DIR}/note.sh", ", \"args\": []");
        assertThat(alarms()).extracting(Finding::id).containsExactly("script-not-executable");
    }
}
