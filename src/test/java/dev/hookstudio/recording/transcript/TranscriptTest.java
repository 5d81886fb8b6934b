package dev.hookstudio.recording.transcript;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.recording.Logs;
import dev.hookstudio.recording.RecordedOutcome;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TranscriptTest {
    @TempDir
    Path folder;

    @Test
    void aCallThatFailedValidationGivesNoEvent() throws InterruptedException {
        assertThat(read(
                                user("Go"),
                                call("1", "Edit", "{}"),
                                failure("1", "<tool_use_error>No such file</tool_use_error>"),
                                says("Sorry"))
                        .titles())
                .containsExactly("SessionStart", "UserPromptSubmit", "Stop", "SessionEnd");
    }

    @Test
    void aCallThatTheUserRefusedHasNoPostEventAndWasNotBlockedByAHook() throws InterruptedException {
        Logs logs = read(user("Go"), call("1", "Bash", "{}"), failure("1", "Claude requested permissions to use Bash"));
        assertThat(logs.titles()).containsExactly("SessionStart", "UserPromptSubmit", "PreToolUse Bash", "SessionEnd");
        assertThat(logs.named("PreToolUse").get(0).recorded())
                .isEqualTo(new RecordedOutcome(
                        RecordedOutcome.Disposition.USER_REFUSED, "Claude requested permissions to use Bash", ""));
    }

    @Test
    void aCallWithoutAResultIsGivenAtTheEndOfItsTurnWithNoOutcome() throws InterruptedException {
        Logs logs = read(user("Go"), call("1", "Read", "{'file_path':'../a/./b.txt'}"), user("Next"));
        assertThat(logs.titles()).containsSequence("PreToolUse Read", "UserPromptSubmit");
        assertThat(logs.named("PreToolUse").get(0).event().subject()).isEqualTo("/srv/a/b.txt");
        assertThat(logs.named("PreToolUse").get(0).recorded()).isNull();
    }

    @Test
    void aStopThatAHookBlockedIsFollowedByOneWithTheFlagSet() throws InterruptedException {
        Logs logs = read(user("Go"), says("Done"), user("Stop hook feedback: tests fail"), says("Now done"));
        assertThat(logs.named("UserPromptSubmit")).hasSize(1);
        assertThat(logs.named("Stop"))
                .extracting(stop -> requireNonNull(stop.recorded()).blockedByHook() + " "
                        + stop.event().text("stop_hook_active"))
                .containsExactly("true false", "false true");
    }

    @Test
    void anInterruptedTurnHasNoStop() throws InterruptedException {
        assertThat(read(user("Go"), says("I will"), user("[Request interrupted by user]"))
                        .titles())
                .containsExactly("SessionStart", "UserPromptSubmit", "SessionEnd");
    }

    @Test
    void parallelInlineSubagentsAreToldApartByTheirParents() throws InterruptedException {
        Logs logs = read(
                user("Go"),
                call("1", "Task", "{'subagent_type':'first','prompt':'A'}"),
                call("2", "Task", "{'subagent_type':'second','prompt':'B'}"),
                side("b1", "", user("B")),
                side("a1", "", user("A")),
                side("a2", "a1", call("3", "Glob", "{}")),
                side("b2", "b1", call("4", "Grep", "{}")),
                side("b3", "b2", result("4")),
                side("a3", "a2", result("3")),
                result("1"),
                result("2"));
        assertThat(logs.named("PostToolUse"))
                .extracting(entry -> entry.event().tool() + " " + entry.event().agentType())
                .containsExactly("Grep second", "Glob first", "Task ", "Task ");
        assertThat(logs.named("SubagentStop")).hasSize(2);
    }

    @Test
    void rowsNestedInProgressCountOnlyWhereTheSubagentHasNoFile() throws InterruptedException {
        String[] rows = {
            user("Go"),
            call("1", "Task", "{'subagent_type':'scout'}"),
            nested(call("2", "Glob", "{}")),
            nested(result("2")),
            "{'toolUseResult':{'agentId':'abc'}," + result("1").substring(1)
        };
        assertThat(read(rows).titles())
                .containsSequence(
                        "PreToolUse Task",
                        "SubagentStart",
                        "PreToolUse Glob",
                        "PostToolUse Glob",
                        "SubagentStop",
                        "PostToolUse Task");
        SafeWriter.write(
                folder.resolve("agent-abc.jsonl"),
                String.join("\n", side("a", "", call("2", "Glob", "{}")), side("b", "a", result("2")))
                        .replace('\'', '"'));
        assertThat(read(rows).named("PreToolUse"))
                .extracting(entry -> entry.event().tool() + " " + entry.event().agentType())
                .containsExactly("Task ", "Glob scout");
    }

    private Logs read(String... rows) throws InterruptedException {
        return Logs.of(folder, String.join("\n", rows));
    }

    private static String row(String type, String content) {
        return "{'type':'" + type + "','cwd':'/srv/shop','message':{'content':" + content + "}}";
    }

    private static String user(String text) {
        return row("user", "'" + text + "'");
    }

    private static String says(String text) {
        return row("assistant", "[{'type':'text','text':'" + text + "'}]");
    }

    private static String call(String id, String tool, String input) {
        return row("assistant", "[{'type':'tool_use','id':'" + id + "','name':'" + tool + "','input':" + input + "}]");
    }

    private static String result(String id) {
        return row("user", "[{'type':'tool_result','tool_use_id':'" + id + "','content':'ok'}]");
    }

    private static String failure(String id, String text) {
        return row(
                "user", "[{'type':'tool_result','is_error':true,'tool_use_id':'" + id + "','content':'" + text + "'}]");
    }

    private static String side(String id, String parent, String row) {
        return "{'isSidechain':true,'uuid':'" + id + "','parentUuid':'" + parent + "'," + row.substring(1);
    }

    private static String nested(String row) {
        return "{'type':'progress','parentToolUseID':'1','data':{'type':'agent_progress','agentId':'abc','message':"
                + row + "}}";
    }
}
