package dev.hookstudio.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.lint.fix.FixPreview;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LinterTest {
    @TempDir
    Path root;

    static List<Finding> lint(Configuration config) {
        return new Linter(List.of()).lint(config).findings();
    }

    /** What a fix has brought about that has no fix itself. */
    static List<String> newWithoutFix(List<Finding> before, List<Finding> after) {
        return after.stream()
                .filter(left ->
                        left.fix() == null && before.stream().map(Finding::id).noneMatch(left.id()::equals))
                .map(Finding::message)
                .toList();
    }

    private static List<String> alarms(Configuration config) {
        return lint(config).stream()
                .filter(finding -> finding.severity() != Severity.HINT)
                .map(Finding::id)
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> aFaultyProjectRaisesItsCheckAndItsFixEndsThat() {
        return Stream.of("lint.jsonl", "lint-scripts.jsonl")
                .flatMap(name ->
                        Resources.text(Linter.class, "/conformance/" + name).lines())
                .map(Json::parse)
                .map(row -> dynamicTest(row.path("name").asText(), () -> {
                    var project = new TestProject(root.resolve(row.path("name").asText()));
                    project.write(row.path("files"));
                    Places plain = project.places();
                    var places = new Places(
                            plain.project(),
                            plain.home(),
                            plain.configDir(),
                            plain.managedDir(),
                            Json.texts(row.path("plugins")).stream()
                                    .map(project.root()::resolve)
                                    .toList());
                    Configuration config = Configuration.load(places);
                    if (row.path("rule").isNull()) {
                        assertThat(alarms(config)).isEmpty();
                        assertThat(lint(config))
                                .extracting(Finding::id)
                                .doesNotContain(row.path("never").asText());
                        return;
                    }
                    String check = row.path("rule").asText();
                    assertThat(
                                    row.path("hint").asBoolean()
                                            ? lint(config).stream()
                                                    .map(Finding::id)
                                                    .toList()
                                            : alarms(config))
                            .contains(check);
                    lint(config).stream()
                            .filter(finding -> finding.id().equals(check) && finding.fix() != null)
                            .forEach(finding -> {
                                var drafts = new Drafts(places, project.studioHome());
                                assertThat(FixPreview.of(finding.fix(), config)).startsWith("--- ");
                                drafts.change(finding.fix().change());
                                Configuration fixed = Configuration.load(places, drafts.overlay());
                                assertThat(alarms(fixed)).doesNotContain(check);
                                assertThat(newWithoutFix(lint(config), lint(fixed)))
                                        .isEmpty();
                            });
                }));
    }

    @ParameterizedTest
    @MethodSource
    void scriptsAreReadInEachLanguage(String check, String interpreter, String body) {
        var project = new TestProject(root);
        project.write("project/guard", "#!/usr/bin/env " + interpreter + "\n" + body + "\n");
        project.hook("PreToolUse", "\"$CLAUDE_PROJECT_DIR\"/guard");
        assertThat(alarms(project.load())).isEqualTo(Stream.ofNullable(check).toList());
    }

    static Stream<Arguments> scriptsAreReadInEachLanguage() {
        return Stream.of(
                arguments("exit-1-does-not-block", "python3", """
                        if bad:
                          print("Blocked")
                          sys.exit(1)
                        """),
                arguments("exit-1-does-not-block", "node", """
                        if (bad) { console.error("Denied"); process.exit(1); }
                        """),
                arguments("unknown-input-field", "python3", """
                        d = json.load(sys.stdin)
                        d.get("tool_result")
                        """),
                arguments("unknown-input-field", "node", """
                        const { toolName } = JSON.parse(fs.readFileSync(0, "utf8"));
                        """),
                arguments("unknown-input-field", "bash", """
                        in=$(cat)
                        t=$(echo "$in" | jq -r '.toolName')
                        """),
                arguments("unset-variable", "python3", """
                        os.environ["CLAUDE_PLUGIN_ROOT"]
                        """),
                arguments("invalid-output", "python3", """
                        print(json.dumps({"decision": "allow"}))
                        """),
                arguments("invalid-output", "node", """
                        console.log(JSON.stringify({ permissionDecision: "deny" }));
                        """),
                arguments("invalid-output", "bash", """
                        jq -n --arg r "$r" '{decision: "deny", reason: $r}'
                        """),
                arguments("invalid-output", "bash", """
                        cat <<END
                        {"decision": "allow"}
                        END
                        """),
                arguments("blanket-allow", "python3", """
                        if bad:
                          sys.exit(2)
                        print(json.dumps({"decision": "approve"}))
                        """),
                arguments(null, "bash", """
                        true # $CLAUDE_FILE_PATH; exit 1
                        command -v jq || exit 1
                        """),
                arguments(null, "bash", """
                        jq .version package.json; curl x | jq .id; echo '{"decision":"allow"}' >>log
                        """),
                arguments(null, "bash", """
                        if safe; then
                        echo '{"decision":"approve"}'
                        fi
                        """),
                arguments(null, "bash", "jq -r '.tool_name // .toolName'"),
                arguments(null, "python3", """
                        try:
                          d = json.load(sys.stdin)
                        except ValueError:
                          sys.exit(1)
                        """));
    }

    @Test
    void anIgnoredFindingStaysIgnoredWhenItsLineMoves() {
        var project = new TestProject(root);
        project.hook("PostToolUse", "echo $CLAUDE_FILE_PATH");
        Finding finding = lint(project.load()).get(0);
        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(step -> Ignores.add(step, project.places(), finding, "A wrapper sets it"));
        drafts.saveAll();
        project.write(TestProject.SETTINGS, "\n\n" + project.read(TestProject.SETTINGS));
        drafts.catchUp(null);
        Linter.Report report = new Linter(List.of()).lint(project.load());
        assertThat(report.findings()).isEmpty();
        drafts.change(
                step -> Ignores.remove(step, project.places(), report.ignored().get(0)));
        drafts.saveAll();
        assertThat(lint(project.load())).hasSize(1);
    }

    @ParameterizedTest
    @MethodSource
    @Tag("sandbox")
    void runsShowFaultsOnceWithACount(String check, String command) throws InterruptedException {
        var project = new TestProject(root);
        project.hook("PreToolUse", command);
        var runs = new RunFindings();
        Trace trace = project.run(TestProject.bash("ls"));
        runs.add(trace);
        runs.add(trace);
        assertThat(runs.findings()).extracting(Finding::id).containsExactly(check);
        assertThat(runs.findings().get(0).message()).endsWith("Seen in 2 of 2 runs.");
    }

    static Stream<Arguments> runsShowFaultsOnceWithACount() {
        return Stream.of(
                arguments("text-around-json", "echo hi; echo '{\"decision\":\"block\"}'"),
                arguments("json-on-stderr", "echo '{\"decision\":\"block\"}' >&2"),
                arguments("several-objects", "echo '{} {}'"),
                arguments("invalid-output", "echo '{\"decision\":\"no\"}'"),
                arguments("guard-failed", "exit 3"),
                arguments("denial-without-reason", "exit 2"),
                arguments("accidental-block", "/bin/sh -c 'if then'"));
    }

    @Test
    @Tag("sandbox")
    void aStopHookThatNeverLetsGoShowsInARun() throws InterruptedException {
        var project = new TestProject(root);
        project.hook("Stop", "echo Again >&2; exit 2");
        Trace trace = project.run(
                new HookEvent(Json.object().put("hook_event_name", "Stop").put("stop_hook_active", true)));
        assertThat(RunFindings.of(trace)).extracting(Finding::id).containsExactly("stop-loop");
    }

    @Test
    @Tag("sandbox")
    void twoRewritesOfOneInputAreARace() throws InterruptedException {
        var project = new TestProject(root);
        project.hook("PreToolUse", """
                echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "pwd"}}}'""");
        project.write(
                "home/.claude/settings.json", project.read(TestProject.SETTINGS).replace("pwd", "id"));
        assertThat(RunFindings.of(project.run(TestProject.bash("ls"))))
                .extracting(Finding::id)
                .containsExactly("rewrite-race", "rewrite-race");
    }

    @Test
    @Tag("sandbox")
    void approvingEverythingShowsOnlyOverManyRuns() throws InterruptedException {
        var project = new TestProject(root);
        project.hook("PreToolUse", "echo '{\"decision\": \"approve\"}'");
        Trace trace = project.run(TestProject.bash("ls"));
        assertThat(RunFindings.of(trace)).isEmpty();
        var runs = new RunFindings();
        Collections.nCopies(10, trace).forEach(runs::add);
        assertThat(runs.findings()).extracting(Finding::id).containsExactly("blanket-allow");
    }

    @ParameterizedTest
    @CsvSource({
        "text, ^",
        "json, \"rule\"",
        "sarif, \"uri\": \".claude/settings.json\"",
        "github, ::error file=.claude/settings.json"
    })
    void theCommandReportsAnErrorUntilItIsFixed(String format, String expected) {
        var project = new TestProject(root);
        project.write(TestProject.SETTINGS, "{\"hooks\": {},}");
        TestProject.Output output = project.cli("lint", "--format", format);
        assertThat(output.exit()).isOne();
        assertThat(output.out()).contains(expected);
        assertThat(project.cli("lint", "--fix", "--format", format).exit()).isZero();
        assertThat(project.read(TestProject.SETTINGS)).isEqualTo("{\"hooks\": {}}");
    }

    @Test
    void frontmatterThatTheStudioGivesUpOnGetsNoVerdict() {
        var project = new TestProject(root);
        project.write("project/.claude/agents/old.md", "---\rname: old\rhooks: {}\r---\r");
        project.write("project/.claude/agents/many.md", "---\nhooks: [&a 1" + ", *a".repeat(21) + "]\n---\n");
        assertThat(project.cli("lint").out())
                .contains("cannot tell", "lines that end in CR alone", "more than 20 YAML aliases")
                .doesNotContain("Claude Code ignores");
    }
}
