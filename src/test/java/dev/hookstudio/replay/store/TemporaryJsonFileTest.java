package dev.hookstudio.replay.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.replay.Sessions;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class TemporaryJsonFileTest {
    @Test
    void eventsComeBackUnchangedInAnyOrder() {
        JsonNode deep = TextNode.valueOf("日本語 \uD800");
        for (int level = 1; level < Json.MAX_DEPTH; level++) {
            deep = Json.array().add(deep);
        }
        HookEvent stop = Sessions.event("Stop");
        var plain = new RecordedEvent(stop, Path.of("/logs/a.jsonl"), 1, "", List.of());
        var recorded = new RecordedOutcome(RecordedOutcome.Disposition.DENIED_BY_HOOK, "no", "");
        var full = new RecordedEvent(
                stop.with("deep", deep),
                Path.of("my logs/b.jsonl"),
                2,
                "noon",
                List.of("cwd"),
                recorded,
                List.of(Json.object().putNull("stdout")),
                true);
        try (var file = new TemporaryJsonFile()) {
            long first = file.append(plain);
            long second = file.append(full);
            assertThat(file.read(second, RecordedEvent.class)).isEqualTo(full);
            assertThat(file.read(first, RecordedEvent.class)).isEqualTo(plain);
        }
    }
}
