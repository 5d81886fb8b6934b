package dev.hookstudio.recording;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.HookEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each folder holds one real session in three forms, one of them the inputs that hooks received. */
class RecordedSessionsTest {
    static List<Path> sessions() throws IOException {
        try (Stream<Path> folders = Files.list(Logs.RECORDED)) {
            return folders.toList();
        }
    }

    @ParameterizedTest
    @MethodSource("sessions")
    @Tag("conformance")
    void aTranscriptGivesTheEventsThatHooksReceived(Path session) throws InterruptedException {
        Logs rebuilt = Logs.read(session.resolve("transcript"));
        assertThat(rebuilt.unreadable()).isEmpty();
        assertThat(essentials(rebuilt, true))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(essentials(Logs.read(session.resolve("hook-inputs.jsonl")), true));
    }

    @ParameterizedTest
    @MethodSource("sessions")
    @Tag("conformance")
    void streamOutputGivesTheToolEventsThatHooksReceived(Path session) throws InterruptedException {
        assertThat(essentials(Logs.read(session.resolve("stream.jsonl")), false))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        essentials(Logs.read(session.resolve("hook-inputs.jsonl")), false));
    }

    @Test
    void aSubagentsEventsLieInsideTheCallThatStartedIt() throws InterruptedException {
        for (String form : List.of("transcript", "stream.jsonl")) {
            Logs logs =
                    Logs.read(Logs.RECORDED.resolve("subagent-and-compaction").resolve(form));
            assertThat(logs.titles())
                    .containsSequence(
                            "PreToolUse Agent",
                            "SubagentStart",
                            "PreToolUse Bash",
                            "PostToolUse Bash",
                            "PreToolUse Read",
                            "PostToolUse Read",
                            "SubagentStop",
                            "PostToolUse Agent");
            assertThat(logs.named("PostToolUse").get(0).reconstructed()).containsExactly("tool_response");
            assertThat(logs.named("PostToolUse").get(0).event().agentType()).isEqualTo("db-reader");
        }
    }

    @Test
    void theCallsThatHooksRefusedAreKnown() throws InterruptedException {
        for (String form : List.of("transcript", "stream.jsonl")) {
            assertThat(Logs.read(Logs.RECORDED.resolve("bug-fix").resolve(form)).entries().stream()
                            .filter(RecordedEvent::wasBlockedByHook)
                            .map(entry -> entry.event().subject()))
                    .containsExactly("/srv/shop/.env", "git push --force origin main");
        }
    }

    @Test
    void eachCallHasItsRecordedCourseAndAForksCopiesCountOnce() throws InterruptedException {
        Logs logs = Logs.read(Logs.RECORDED.resolve("resumed-and-forked/transcript"));
        assertThat(logs.named("PreToolUse"))
                .extracting(call -> call.session().substring(0, 4) + " "
                        + requireNonNull(call.recorded()).course())
                .containsExactly(
                        "f1af RAN_UNASKED",
                        "f1af DENIED_BY_RULE",
                        "f1af USER_AGREED",
                        "f1af DENIED_BEFORE_HOOKS",
                        "f1af DENIED_BY_HOOK",
                        "f1af RAN_UNASKED",
                        "f1af USER_REFUSED",
                        "e741 RAN_UNASKED",
                        "e741 RAN_UNASKED");
        assertThat(requireNonNull(logs.named("PreToolUse").get(3).recorded()).reason())
                .startsWith("File is in a directory");
        assertThat(logs.named("SessionStart"))
                .extracting(start -> start.event().text("source"))
                .containsExactly("startup", "fork");
    }

    @Test
    void aForkWhoseParentIsGoneKeepsItsCopies() throws InterruptedException {
        Path fork = Logs.RECORDED.resolve("resumed-and-forked/transcript/e74102b1-75f0-4c71-9f37-50e1018dd59f.jsonl");
        assertThat(Logs.read(fork).named("PreToolUse")).hasSize(9);
    }

    @Test
    void aPromptTypedDuringACallBeginsNoTurn() throws InterruptedException {
        Logs logs = Logs.read(Logs.RECORDED.resolve("typed-meanwhile/transcript"));
        assertThat(logs.named("UserPromptSubmit"))
                .extracting(RecordedEvent::midTurn)
                .containsExactly(false, true, false);
        assertThat(logs.named("Stop")).hasSize(2);
    }

    private static List<List<JsonNode>> essentials(Logs logs, boolean detailed) {
        return logs.entries().stream()
                .filter(RecordedEvent::reachedHooks)
                .map(RecordedEvent::event)
                .map(event -> fields(event, detailed).stream()
                        .map(event.input()::path)
                        .toList())
                .filter(values -> !values.isEmpty())
                .toList();
    }

    private static List<String> fields(HookEvent event, boolean detailed) {
        boolean inAgent = !event.agentType().isEmpty();
        return switch (event.name()) {
            case "PreToolUse", "PostToolUse", "PostToolUseFailure" ->
                detailed
                        ? List.of(
                                "hook_event_name",
                                "tool_use_id",
                                "tool_name",
                                "tool_input",
                                "cwd",
                                "agent_type",
                                "error",
                                inAgent ? "agent_id" : "tool_response")
                        : List.of("hook_event_name", "tool_use_id", "tool_name");
            case "UserPromptSubmit", "UserPromptExpansion", "Stop", "PreCompact" ->
                detailed
                        ? List.of("hook_event_name", "prompt", "command_name", "trigger", "last_assistant_message")
                        : List.of();
            case "SubagentStart", "SubagentStop" ->
                inAgent ? List.of("hook_event_name", "agent_id", "agent_type") : List.of();
            default -> List.of();
        };
    }
}
