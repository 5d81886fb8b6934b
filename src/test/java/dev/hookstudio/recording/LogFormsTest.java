package dev.hookstudio.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LogFormsTest {
    private static final String CALL =
            "{'session_id':'s','hook_event_name':'PreToolUse','tool_name':'Bash','tool_input':{'command':'echo 好 }{'}}";
    private static final String STOP = "{'session_id':'s','hook_event_name':'Stop'}";

    @TempDir
    Path folder;

    static Stream<String> layouts() {
        String array = "[" + CALL + "," + STOP + "]";
        return Stream.of(
                CALL + "\n" + STOP,
                "\uFEFF" + CALL + "\r\n\r\n\t" + STOP + "\r\n",
                CALL + STOP,
                array,
                pretty(array),
                pretty(CALL) + "\n" + pretty(STOP),
                pretty(array).replaceAll("(?m)^ +", ""),
                "{'timestamp':'t','input':" + CALL + "}\n{'payload':" + STOP + "}",
                "{'event':'PreToolUse','data':" + CALL.replace("'hook_event_name':'PreToolUse',", "")
                        + "}\n{'event':'Stop','session_id':'s'}",
                "[2026-03-01 10:00:00] PreToolUse: " + CALL + "\n2026-03-01T10:00:01Z " + STOP);
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void everyLayoutOfHookInputsGivesTheSameEvents(String text) throws InterruptedException {
        Logs logs = Logs.of(folder, text);
        assertThat(logs.entries())
                .extracting(entry -> (JsonNode) entry.event().input())
                .containsExactly(parse(CALL), parse(STOP));
        assertThat(logs.unreadable()).isEmpty();
    }

    @Test
    void anAuditLineIsACallsTwoEventsWithWhatIsMissingMarked() throws InterruptedException {
        Logs logs = Logs.of(
                folder,
                "[2026-03-01T10:00:00+08:00] mcp__team-notes__save: {'text':'a'}\n[2026-03-01T10:00:01+08:00] PreToolUse Bash: {'command':'ls'}");
        assertThat(logs.titles())
                .containsExactly(
                        "PreToolUse mcp__team-notes__save", "PostToolUse mcp__team-notes__save", "PreToolUse Bash");
        assertThat(logs.entries().get(1).reconstructed()).contains("tool_response", "session_id");
        assertThat(logs.entries().get(1).time()).isEqualTo("2026-03-01T10:00:00+08:00");
    }

    @Test
    void badRecordsAreListedByLineAndTheRestIsRead() throws InterruptedException {
        Logs logs = Logs.of(
                folder,
                String.join(
                        "\n",
                        CALL.substring(0, 30),
                        STOP,
                        "{'a':{",
                        "words",
                        "{'other':1}",
                        "{'hook_event_name':'PreToolUse'}",
                        CALL.substring(0, 24) + STOP,
                        "{'a':" + "[".repeat(500) + "}",
                        CALL,
                        CALL.substring(0, 17)));
        assertThat(logs.titles()).containsExactly("Stop", "Stop", "PreToolUse Bash");
        assertThat(logs.badLines()).containsExactly(1L, 3L, 4L, 5L, 6L, 7L, 8L, 10L);
    }

    @Test
    void aRecordPastTheLimitCostsThatRecordOnly() throws IOException {
        List<UnreadableRecord> skipped = new ArrayList<>();
        String text = "{\"a\":\"" + "x".repeat(3 << 20) + "\"}\n{\"b\":\"" + "x".repeat(900_000) + "\"}";
        try (var frames = new LogRecordReader(
                Path.of("log"), new ByteArrayInputStream(text.getBytes(UTF_8)), 1 << 20, skipped::add)) {
            assertThat(requireNonNull(frames.next()).json().path("b").asText()).hasSize(900_000);
        }
        assertThat(skipped)
                .extracting(UnreadableRecord::toString)
                .containsExactly("log:1: the record is longer than 1 MiB, the limit");
    }

    @Test
    void aFileThatIsNoRecordingIsRefusedWithTheSupportedForms() {
        for (String text : List.of("", "a,b\n1,2\n", "{'hooks':{}}", "{'type':'summary'}")) {
            assertThatThrownBy(() -> Logs.of(folder, text))
                    .hasMessageContaining("log.jsonl: no hook events")
                    .hasMessageContaining(Recording.FORMS);
        }
    }

    @Test
    void utf16IsNamedAsTheCause() throws IOException {
        Path log = Files.writeString(folder.resolve("log"), STOP, StandardCharsets.UTF_16);
        assertThatThrownBy(() -> Logs.read(log)).hasMessageContaining("UTF-16");
    }

    @Test
    void exportedInputsReadBackWithTheirMarks() throws InterruptedException {
        List<RecordedEvent> first =
                Logs.of(folder, "[10:00] Bash: {'command':'ls'}").entries();
        assertThat(Logs.of(folder, Json.compact(first.get(1).exported()))
                        .entries()
                        .get(0))
                .extracting(RecordedEvent::event, RecordedEvent::reconstructed)
                .containsExactly(first.get(1).event(), first.get(1).reconstructed());
    }

    @Test
    void pathsOfAnotherMachineAreMappedOntoTheProject() throws InterruptedException {
        String line =
                "{'hook_event_name':'PreToolUse','tool_name':'Bash','cwd':'/srv/shop/src','transcript_path':'/home/dev/.claude/projects/-srv-shop/s.jsonl','tool_input':{'command':'cp /srv/shop/a /srv/shop-old /mnt/srv/shop'}}";
        HookEvent moved = new Relocation(Path.of("/my app"))
                .apply(Logs.of(folder, line).entries().get(0))
                .event();
        assertThat(moved.text("cwd")).isEqualTo("/my app/src");
        assertThat(moved.subject()).isEqualTo("cp /my app/a /srv/shop-old /mnt/srv/shop");
    }

    private static JsonNode parse(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    private static String pretty(String text) {
        return Json.pretty(parse(text));
    }
}
