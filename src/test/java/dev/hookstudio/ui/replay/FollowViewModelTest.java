package dev.hookstudio.ui.replay;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.ui.SteppedStudio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowViewModelTest {
    private static final String PROMPT = """
            {"type":"user","message":{"content":"Go"}}
            """;
    private static final String SAYS = """
            {"type":"assistant","message":{"content":[{"type":"text","text":"I see."}]}}
            """;
    private static final String CALL = """
            {"type":"assistant","message":{"content":[{"type":"tool_use","id":"%1$s","name":"Bash","input":{"command":"%1$s"}}]}}
            """;
    private static final String RESULT = """
            {"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"%s","is_error":%s,"content":"%s"}]}}
            """;

    private final TestProject project;
    private final SteppedStudio stepped;
    private final ReplayViewModel model;
    private final BrowseViewModel browse;
    private final FollowViewModel follow;

    FollowViewModelTest(@TempDir Path root) {
        project = new TestProject(root);
        stepped = new SteppedStudio(project);
        model = new ReplayViewModel(stepped.studio());
        browse = new BrowseViewModel(stepped.studio().work(), model);
        follow = new FollowViewModel(stepped.studio(), model, browse);
        follow.following.set(true);
        stepped.settle();
    }

    @AfterEach
    void close() {
        model.close();
    }

    @Test
    void aCallShowsAtOnceAndGetsItsOutcomeInTheSameRow() throws IOException {
        write("a", PROMPT + CALL.formatted("rm") + CALL.formatted("ls"));
        browse.selected.set(2);
        write(
                "a",
                RESULT.formatted("ls", false, "")
                        + RESULT.formatted("rm", true, "PreToolUse:Bash hook error: [./guard.sh]: No."));
        assertThat(rows())
                .extracting(row -> (row.event() + " " + row.subject() + " " + row.cause()).strip())
                .endsWith("PreToolUse rm denied by guard.sh", "PreToolUse ls", "PostToolUse ls");
        assertThat(browse.step.get().entry().wasBlockedByHook()).isTrue();
    }

    @Test
    void aHalfWrittenLineWaitsForItsEnd() throws IOException {
        write("a", PROMPT + CALL.formatted("ls").substring(0, 40));
        assertThat(rows()).hasSize(2);
        write("a", CALL.formatted("ls").substring(40));
        assertThat(rows()).hasSize(3);
        assertThat(model.results.get().summary().unreadable()).isZero();
    }

    @Test
    void aNewSessionIsAddedBelowAndTheSelectionStays() throws IOException {
        write("a", PROMPT + CALL.formatted("ls"));
        browse.selected.set(2);
        write("b", PROMPT + CALL.formatted("pwd"));
        assertThat(rows()).extracting(StepRow::session).containsExactly("a", "a", "a", "b", "b", "b");
        assertThat(browse.step.get().event().subject()).isEqualTo("ls");
    }

    @Test
    void aStopIsWithdrawnIfClaudeGoesOn() throws IOException {
        write("a", PROMPT + SAYS);
        assertThat(rows()).extracting(StepRow::event).endsWith("Stop");
        write("a", CALL.formatted("ls"));
        assertThat(rows()).extracting(StepRow::event).containsExactly("SessionStart", "UserPromptSubmit", "PreToolUse");
    }

    @Test
    void aSubagentsCallsShowWhileItWorks() throws IOException {
        write("a", PROMPT);
        write(
                "a/subagents/agent-x1",
                CALL.formatted("ls").replaceFirst("\\{", "{\"isSidechain\":true,\"agentId\":\"x1\","));
        assertThat(rows()).extracting(StepRow::event).endsWith("SubagentStart", "PreToolUse");
    }

    @Test
    void aRealSessionWrittenInPiecesEndsWithTheRowsThatOpeningItGives() throws IOException {
        Path recorded = Path.of("src/test/resources/transcripts/objections.jsonl");
        String text = Files.readString(recorded);
        for (int at = 0; at < text.length(); at += 777) {
            write("a", text.substring(at, Math.min(text.length(), at + 777)));
        }
        List<String> followed =
                rows().stream().map(row -> row.title() + row.cause()).toList();
        model.open(recorded);
        stepped.settle();
        assertThat(follow.following.get()).isFalse();
        assertThat(rows())
                .extracting(row -> row.title() + row.cause())
                .hasSize(followed.size() + 1)
                .containsSequence(followed);
    }

    private void write(String session, String text) throws IOException {
        Path file = project.places().transcripts().resolve(session + ".jsonl");
        Files.createDirectories(file.getParent());
        Files.writeString(file, text, CREATE, APPEND);
        follow.poll();
        stepped.settle();
    }

    private List<StepRow> rows() {
        return model.results.get().rows();
    }
}
