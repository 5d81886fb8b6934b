package dev.hookstudio.sandbox.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.system.Posix;
import dev.hookstudio.system.ScratchFolder;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The macOS back end, with {@code env} in the place of {@code sandbox-exec}. */
@Tag("sandbox")
class DirectBoxTest {
    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) throws IOException {
        project = new TestProject(root.toRealPath().resolve("my 项目"));
    }

    private HandlerRunner.Stage stage() {
        return new HandlerRunner.Stage(project.load().effective(), Overlay.NONE, CannedAnswers.NONE, true);
    }

    private Execution run(String script) throws InterruptedException {
        project.write("project/guard.sh", "#!/bin/sh\n" + script + "\n");
        project.hook("PreToolUse", "\"$CLAUDE_PROJECT_DIR\"/guard.sh");
        var event = TestProject.bash("cat " + project.places().project().resolve("key"));
        HandlerRunner.Factory inACopy = stage -> new HandlerRunner() {
            @Override
            public Execution run(Invocation invocation) throws InterruptedException {
                try (var box = new DirectBox(Posix.MACOS, stage, Grants.NONE, (layout, scratch) -> List.of("env"))) {
                    var launch = new Launch(
                            List.of("./guard.sh"),
                            project.places().project(),
                            Map.of("PATH", "/usr/bin:/bin"),
                            invocation.stdin(),
                            invocation.timeout());
                    Integer code = box.run(launch, invocation.stdout(), invocation.stderr())
                            .code();
                    return box.reviewed(
                            invocation,
                            new Execution(
                                    Execution.Ending.ANSWERED,
                                    code,
                                    invocation.stdout().text(),
                                    invocation.stderr().text(),
                                    0,
                                    "",
                                    Execution.Evidence.of("")));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public void close() {}
        };
        return new Bench(project.load(), inACopy)
                .run(Trial.of(event))
                .runs()
                .get(0)
                .execution();
    }

    @Test
    void mktempIsGivenATemplateInTheBoxsOwnFolder() throws Exception {
        Execution run = run("command -v mktemp; mktemp; test -d \"$(mktemp -d -t a)\" && mktemp -t b; mktemp c.XXXXXX");
        assertThat(run.stdout())
                .matches(
                        ".*/hook-studio-[\\d-]+/bin/mktemp\n(.*/hook-studio-[\\d-]+/tmp/(tmp|b)\\.\\w+\n){2}c\\.\\w+\n");
    }

    @Test
    void aRefusalIsNotTheHooksOwnResult() throws Exception {
        Execution run = run("echo 'sh: /tmp/log: Operation not permitted' >&2; exit 2");
        assertThat(run.ending()).isEqualTo(Execution.Ending.UNANSWERED);
        assertThat(run.note()).contains("/tmp/log");
    }

    @Test
    void aGuardOnARealPathGivesNoVerdict() throws Exception {
        Execution run = run("grep -q '" + project.places().project() + "/key' && exit 2");
        assertThat(run.ending()).isEqualTo(Execution.Ending.UNANSWERED);
        assertThat(run.note()).contains("Its script names " + project.places().project());
    }

    @Test
    void aReplyNamesTheRealFolderAndNotItsCopy() throws Exception {
        Execution run = run("touch made; pwd");
        assertThat(run.ending()).isEqualTo(Execution.Ending.ANSWERED);
        assertThat(run.stdout()).isEqualTo(project.places().project() + "\n");
        assertThat(project.places().project().resolve("made")).doesNotExist();
    }

    @Test
    void aBackslashInTheProjectsPathIsEscapedInTheEventAndInTheReply() throws Exception {
        project = new TestProject(project.root().resolve("a\\b"));
        Execution run = run("""
                jq --arg copy "$PWD" '{inCopy: (.cwd == $copy), cwd}'""");
        assertThat(Json.parse(run.stdout()))
                .isEqualTo(Json.object()
                        .put("inCopy", true)
                        .put("cwd", project.places().project().toString()));
    }

    @Test
    void theProfileAllowsWritesOnlyInScratchAndTheNetworkOnlyIfGranted() throws Exception {
        try (var scratch = new ScratchFolder()) {
            var layout = new Layout(stage(), Grants.NONE, scratch, false);
            assertThat(Seatbelt.profile(layout, scratch.folder(), Grants.NONE))
                    .containsSubsequence(
                            "(deny network*)",
                            "(deny file-write*)",
                            "(subpath \"" + project.places().home() + "\")")
                    .endsWith("(allow file-write* (subpath \"" + scratch.folder() + "\") (subpath \"/dev\"))");
            assertThat(Seatbelt.profile(layout, scratch.folder(), Grants.NONE.withNetwork()))
                    .doesNotContain("network");
        }
    }
}
