package dev.hookstudio.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.Handler;
import dev.hookstudio.recording.library.Recorder;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordCommandTest {
    private static final String LOCAL = "project/.claude/settings.local.json";
    private static final String ROW =
            "{\"type\":\"user\",\"sessionId\":\"s\",\"message\":{\"content\":\"Fix the cart\"}}\n";
    private final TestProject project;

    RecordCommandTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    void removingTheRecorderRestoresTheLocalLayerByteForByte() {
        String original =
                "{\r\n\t\"hooks\": {\"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"true\"}]}]}\r\n}\r\n";
        project.write(LOCAL, original);
        project.cli("record", "install");
        assertThat(project.cli("record", "install").out()).contains("already");
        assertThat(project.load().handlers().stream().filter(Recorder::is).map(Handler::event))
                .doesNotHaveDuplicates()
                .contains("PreToolUse", "Stop")
                .doesNotContain("WorktreeCreate");
        project.cli("record", "remove");
        assertThat(project.read(LOCAL)).isEqualTo(original);
    }

    @Test
    void aLocalLayerThatDoesNotParseIsRefusedAndNothingIsWritten() {
        project.write(LOCAL, "{,}");
        assertThat(project.cli("record", "install").exit()).isEqualTo(2);
        assertThat(project.places().project().resolve(".claude").toFile().list())
                .containsExactly("settings.local.json");
    }

    @Test
    @Tag("sandbox")
    void parallelCallsLeaveWholeRecordsInAPrivateIgnoredLog() throws Exception {
        project.cli("record", "install");
        Path input = project.write(
                "input.json",
                Json.compact(TestProject.bash("echo %s \\n " + "x".repeat(300_000))
                                .input()) + "\n");
        var recorder = new ProcessBuilder(
                        "sh", "-c", Recorder.handler().path("command").asText())
                .redirectInput(input.toFile());
        recorder.environment()
                .put("CLAUDE_PROJECT_DIR", project.places().project().toString());
        List<Process> calls = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            calls.add(recorder.start());
        }
        for (Process call : calls) {
            assertThat(call.waitFor()).isZero();
        }
        assertThat(project.cli("replay", "--match-only", "--format", "json").out())
                .contains("{\"summary\":{\"events\":12,\"changed\":0,\"unreadable\":0");
        assertThat(Files.getPosixFilePermissions(project.places().project().resolve(Recorder.FOLDER)))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(project.read("project/" + Recorder.FOLDER + "/.gitignore")).isEqualTo("*\n");
    }

    @Test
    @Tag("sandbox")
    void theRecorderDecidesNothingEvenWithItsScriptGone() throws Exception {
        project.cli("record", "install");
        Files.delete(project.places().project().resolve(Recorder.FOLDER).resolve(Recorder.SCRIPT));
        assertThat(project.run(TestProject.bash("ls")).verdict()).contains("1 handler had no objection");
    }

    @Test
    void anArchivedTranscriptOutlivesTheCleanUpAndIsReplayedOnce() throws IOException {
        Path transcript =
                project.write(project.places().transcripts().resolve("s.jsonl").toString(), ROW);
        project.write("project/.claude/logs/same.jsonl", "{\"session_id\":\"s\",\"hook_event_name\":\"Stop\"}");
        assertThat(project.cli("record", "archive").out()).startsWith("Copied 1 ");
        assertThat(project.cli("record", "archive").out()).startsWith("Copied 0 ");
        assertThat(project.cli("replay", "--match-only").out()).startsWith("3 events");
        Files.delete(transcript);
        assertThat(project.cli("replay", "--match-only").out()).startsWith("3 events");
        assertThat(project.cli("record").out()).contains("Fix the cart");
    }
}
