package dev.hookstudio.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.Handler;
import dev.hookstudio.script.ScriptReader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Faults of the settings themselves. Single quotes stand for JSON's double ones. */
class SettingsChecksTest {
    private static final String GUARD =
            "{'hooks': {'PreToolUse': [{'hooks': [{'type': 'command', 'command': 'grep -q sudo && exit 2'}]}]}";

    private final TestProject project;

    SettingsChecksTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    @ParameterizedTest(name = "{1} {2} {3}")
    @MethodSource
    void aHandlersFaultIsNamed(String check, String event, String matcher, String fields, String words) {
        settings("{'hooks': {'%s': [{'matcher': '%s', 'hooks': [{'type': 'command', %s}]}]}}"
                .formatted(event, matcher == null ? "" : matcher, fields));
        assertThat(messages(check)).hasSize(words == null ? 0 : 1).allMatch(message -> message.contains(words));
    }

    static Stream<Arguments> aHandlersFaultIsNamed() {
        return Stream.of(
                arguments(
                        "if-never-matches",
                        "PreToolUse",
                        null,
                        "'command': 'true', 'if': 'Edit(*.ts)|Write(*.ts)'",
                        "one rule"),
                arguments("if-never-matches", "PreToolUse", null, "'command': 'true', 'if': 'mcp__db'", "mcp__db"),
                arguments("if-never-matches", "PreToolUse", null, "'command': 'true', 'if': 'Deploy(*)'", "Deploy"),
                arguments(
                        "if-never-matches",
                        "PreToolUse",
                        null,
                        "'command': 'true', 'if': 'Bash(make && make test)'",
                        "command"),
                arguments(
                        "if-never-matches", "PreToolUse", null, "'command': 'true', 'if': 'Edit(*.{ts,js})'", "braces"),
                arguments("matcher-never-matches", "SessionStart", "boot", "'command': 'true'", "startup"),
                arguments("matcher-never-matches", "SubagentStart", "Bash", "'command': 'true'", "Bash"),
                arguments("matcher-never-matches", "FileChanged", "src/app.js", "'command': 'true'", "name"),
                arguments("matcher-never-matches", "PreToolUse", "mcp__db.*x|bash.*", "'command': 'true'", null),
                arguments(
                        "unknown-field",
                        "PreToolUse",
                        null,
                        "'command': 'true', 'matcher': 'Bash', '_note': 1",
                        "belongs on the group"),
                arguments(
                        "script-missing", "Stop", null, "'command': 'node hook.js', 'args': []", "name of one program"),
                arguments("script-missing", "Stop", null, "'command': 'node', 'args': ['$HOME/hook.js']", "no shell"),
                arguments("bash-only-syntax", "PreToolUse", null, "'command': 'grep -q a <<< $(cat) && exit 2'", "<<<"),
                arguments(
                        "unknown-input-field",
                        "PostToolUse",
                        "Bash",
                        "'command': 'jq .tool_response.exit_code >>log'",
                        "PostToolUseFailure"),
                arguments(
                        "unset-variable",
                        "PreToolUse",
                        null,
                        "'command': 'touch $CLAUDE_PROJECT_ROOT'",
                        "CLAUDE_PROJECT_DIR"),
                arguments(
                        "async-cannot-block",
                        "PreToolUse",
                        null,
                        "'command': 'grep -q a && exit 2', 'asyncRewake': true",
                        "block"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void aFilesFaultIsNamed(String check, String json, String words) {
        settings(json.replace("GUARD", GUARD));
        assertThat(messages(check)).hasSize(words == null ? 0 : 1).allMatch(message -> message.contains(words));
    }

    static Stream<Arguments> aFilesFaultIsNamed() {
        return Stream.of(
                arguments("misplaced-hooks", "{'permissions': GUARD}}", "stands inside"),
                arguments("no-effect", "{'allowManagedHooksOnly': true}", "managed settings only"),
                arguments("unknown-field", "{'disableAllHook': true}", "disableAllHooks"),
                arguments("unknown-event", "{'hooks': {'_comment': 'ours'}}", null),
                arguments("malformed-entry", "[]", "whole file"),
                arguments(
                        "malformed-entry", "{'hooks': {'Stop': [{'matcher': [1], 'hooks': []}]}}", "must be a string"),
                arguments("malformed-entry", "{'hooks': {'Stop': [{'hooks': [{'type': 'command'}]}]}}", "is missing"),
                arguments("guard-disarmed", "GUARD, 'disableAllHooks': true}", "own guards"));
    }

    @ParameterizedTest
    @MethodSource
    void aMisshapenHandlerComesAliveByItsSafeFix(String json) {
        settings(json);
        project.cli("lint", "--fix");
        assertThat(LinterTest.lint(project.load())).isEmpty();
        assertThat(project.load().handlers()).singleElement().matches(Handler::isActive);
    }

    static Stream<Arguments> aMisshapenHandlerComesAliveByItsSafeFix() {
        return Stream.of(
                arguments("{'hooks': {'Stop': {'hooks': [{'type': 'command', 'command': 'true'}]}}}"),
                arguments("{'hooks': {'PreToolUse': [{'matcher': 'Bash', 'type': 'command', 'command': 'true'}]}}"),
                arguments("{'hooks': {'Stop': [], 'stop': [{'hooks': [{'type': 'command', 'command': 'true'}]}]}}"));
    }

    @ParameterizedTest
    @CsvSource({"allowManagedHooksOnly", "strictPluginOnlyCustomization"})
    void aPolicyThatSwitchesOffAGuardIsNamed(String policy) {
        settings(GUARD + "}");
        project.write("managed/managed-settings.json", "{\"" + policy + "\": true}");
        assertThat(messages("guard-disarmed")).singleElement().asString().contains(policy);
    }

    @Test
    void hooksInAFileThatIsNeverReadAreNamed() {
        project.write("project/.claude/hooks.json", (GUARD + "}").replace('\'', '"'));
        assertThat(messages("misplaced-hooks")).hasSize(1);
    }

    @Test
    void aDamagedListOfIgnoredFindingsIgnoresNothingAndSaysSo() {
        project.write("project/.hook-studio/ignored.json", "{\"version\": 1, \"ignored\": {}}");
        assertThat(messages("unreadable-file")).singleElement().asString().contains("must be a list");
    }

    @Test
    void aScriptPastTheLimitIsSaidToBeUnread() {
        project.write("project/big.sh", "#!/bin/sh\n" + "#".repeat(ScriptReader.SIZE_LIMIT));
        project.hook("Stop", "\"$CLAUDE_PROJECT_DIR\"/big.sh");
        assertThat(messages("unreadable-file")).hasSize(1);
    }

    private void settings(String json) {
        project.write(TestProject.SETTINGS, json.replace('\'', '"'));
    }

    private List<String> messages(String check) {
        return LinterTest.lint(project.load()).stream()
                .filter(finding -> finding.id().equals(check))
                .map(Finding::message)
                .toList();
    }
}
