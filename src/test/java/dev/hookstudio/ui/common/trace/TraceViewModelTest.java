package dev.hookstudio.ui.common.trace;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Handler;
import dev.hookstudio.ui.Disorder;
import dev.hookstudio.ui.SteppedStudio;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class TraceViewModelTest {
    private static final String SCRIPT = "project/.claude/hooks/my guard.sh";
    private static final String CALL = "\\\"$CLAUDE_PROJECT_DIR/.claude/hooks/my guard.sh\\\"";

    @TempDir
    Path root;

    private TestProject project;
    private SteppedStudio stepped;
    private TraceViewModel model;
    private boolean onScreen = true;

    @BeforeEach
    void makeProject() {
        project = new TestProject(root);
    }

    @Test
    void theFailingHandlerIsSelectedAndLeadsToItsScriptAtTheFailingLine() throws InterruptedException {
        project.write(SCRIPT, "#!/bin/sh\nset -e\n\nno-such-program\n");
        hooks("true", CALL);
        open();
        model.show(run(), null);
        assertThat(source()).isEqualTo(SCRIPT + ":4");
    }

    @Test
    void aFailedGuardIsNotSaidToLetThroughACallThatAnotherDenied() throws InterruptedException {
        hooks("exit 1", "exit 2");
        open();
        model.show(run(), null);
        stepped.settle();
        assertThat(model.notes.get().findings())
                .noneMatch(finding -> finding.id().equals("guard-failed"));
    }

    @Test
    void theHeadlineIsWhatBecomesOfTheCall() throws InterruptedException {
        project.write(TestProject.SETTINGS, "{\"permissions\": {\"deny\": [\"Bash(rm *)\"]}}");
        Trace trace = project.run(TestProject.bash("rm x"));
        assertThat(TraceViewModel.headline(trace))
                .isEqualTo("Denied by the rule Bash(rm *) in Project.")
                .isNotEqualTo(trace.verdict());
    }

    @Test
    void claudeLearnsOfACallThatARuleDenied() throws InterruptedException {
        project.write(TestProject.SETTINGS, "{\"permissions\": {\"deny\": [\"Bash(rm *)\"]}}");

        assertThat(TraceViewModel.claudeSees(project.run(TestProject.bash("rm x"))))
                .singleElement()
                .asString()
                .contains("denied");
        assertThat(TraceViewModel.claudeSees(project.run(TestProject.bash("ls"))))
                .isEmpty();
    }

    @Test
    void theLineIsReadAsEachLanguageReportsIt() {
        Path script = project.write(SCRIPT, "#!/bin/sh\n");
        hooks(CALL);
        Handler handler = project.load().handlers().get(0);
        Map.of(
                        "@: line 3: jq: not found\n@: line 7: x: unbound variable", 7,
                        "./.claude/hooks/my guard.sh: 12: Syntax error", 12,
                        "  File \"@\", line 20, in <module>\r\n  File \"@\", line 9, in main\r\n  File \"/usr/lib/json.py\", line 293",
                                9,
                        "@:5\nError: no\n    at main (@:5:9)\n    at @:30:1", 5,
                        "Died at @ line 8.", 8,
                        "/lib/my guard.sh: line 2: no", 0)
                .forEach((stderr, line) -> {
                    var execution = new Execution(
                            Execution.Ending.ANSWERED,
                            0,
                            "",
                            stderr.replace("@", script.toString()),
                            1,
                            "",
                            Execution.Evidence.of(""));
                    var run = new HandlerRun(handler, HandlerRun.Status.RAN, "", execution, null);
                    assertThat(FailureSite.of(run, List.of(script), project.places())
                                    .map(FailureSite::line)
                                    .orElse(0))
                            .as(stderr)
                            .isEqualTo(line);
                });
    }

    @Test
    void aScriptThatIsNotExecutableGetsTheFixOfProblemsInPlaceOfAdviceOnFailing() throws InterruptedException {
        Path script = project.write("project/noexec.sh", "#!/bin/sh\nexit 0\n");
        hooks("true", "\\\"$CLAUDE_PROJECT_DIR\\\"/noexec.sh");
        open();
        model.show(run(), null);
        stepped.settle();
        assertThat(model.selected.get().handler().name()).isEqualTo("noexec.sh");
        assertThat(model.notes.get().findings()).extracting(Finding::id).containsExactly("script-not-executable");
        model.fix(model.notes.get().findings().get(0));
        stepped.settle();
        assertThat(stepped.studio().config().view().isExecutable(script)).isTrue();
    }

    @Test
    void aTraceThatComesWhileItsScreenIsHiddenLeavesTheSharedSelection() throws InterruptedException {
        hooks("true", "exit 2");
        open();
        stepped.studio().selection().select(stepped.studio().config().handlers().get(0));
        onScreen = false;
        model.show(run(), null);
        assertThat(stepped.studio().selection().handler().get().name()).isEqualTo("true");
        onScreen = true;
        model.show(run(), null);
        assertThat(stepped.studio().selection().handler().get().name()).isEqualTo("exit 2");
    }

    @Test
    void runningTheSameInputAgainKeepsTheRowThatTheUserChose() throws InterruptedException {
        hooks("true", "exit 2");
        open();
        model.show(run(), null);
        model.pick(model.trace.get().runs().get(0));
        model.show(run(), null);
        assertThat(model.selected.get().handler().name()).isEqualTo("true");
        model.show(project.run(TestProject.bash("pwd")), null);
        assertThat(model.selected.get().handler().name()).isEqualTo("exit 2");
    }

    @Test
    void lateRemarksOnAnEarlierTraceAreDropped() throws InterruptedException {
        hooks("grep -q pwd");
        open();
        model.show(run(), null);
        model.show(project.run(TestProject.bash("pwd")), null);
        Disorder.newestFirst(stepped);
        assertThat(model.notes.get().findings()).isEmpty();
    }

    @Test
    void aFormerBlockerIsFoundWhereItStandsToday() throws InterruptedException {
        hooks("exit 2", "true");
        Handler blocker = run().decider().handler();
        hooks("true", "echo", "exit 2");
        open();
        model.show(run(), blocker);
        assertThat(source()).isEqualTo(TestProject.SETTINGS + ":4");
    }

    @Test
    void aRemovedBlockerIsNotMistakenForTheNeighbourThatTookItsPlace() throws InterruptedException {
        hooks("exit 2", "true");
        Handler blocker = run().decider().handler();
        hooks("true");
        open();
        model.show(run(), blocker);
        assertThat(source()).isEqualTo(TestProject.SETTINGS + ":1");
        assertThat(stepped.messages()).containsExactly("Project exit 2 is gone. It stood at .claude/settings.json:2.");
    }

    /** A handler a line, from line 2 on. */
    private void hooks(String... commands) {
        project.write(
                TestProject.SETTINGS,
                Stream.of(commands)
                        .map(command -> "{\"type\": \"command\", \"command\": \"" + command + "\"}")
                        .collect(joining(",\n", "{\"hooks\": {\"PreToolUse\": [{\"hooks\": [\n", "]}]}}\n")));
    }

    private void open() {
        stepped = new SteppedStudio(project);
        model = new TraceViewModel(stepped.studio(), () -> onScreen);
    }

    private Trace run() throws InterruptedException {
        return project.run(TestProject.bash("ls"));
    }

    private String source() {
        var opened = new StringBuilder();
        model.openSource((file, line) -> opened.append(root.relativize(file) + ":" + line));
        return opened.toString();
    }
}
