package dev.hookstudio.recording.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Incident;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.UnreadableRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Holds the latest events back, because most handlers' answers are written after the row of their event. */
final class RecentEvents implements Recording.EventSink {
    /** Room for the events of a batch of parallel calls. */
    private static final int MAX_HELD = 32;

    private final Recording.EventSink sink;
    private final List<RecordedEvent> held = new ArrayList<>();
    /** Failures and blocks on events that have no row, such as a resume. They go with the next event. */
    private final List<JsonNode> strays = new ArrayList<>();

    RecentEvents(Recording.EventSink sink) {
        this.sink = sink;
    }

    @Override
    public void accept(RecordedEvent entry) throws InterruptedException {
        RecordedEvent answered = entry;
        for (JsonNode stray : strays) {
            answered = answered.withAnswer(stray);
        }
        strays.clear();
        held.add(answered);
        if (held.size() > MAX_HELD) {
            sink.accept(held.remove(0));
        }
    }

    @Override
    public void skipped(UnreadableRecord record) {
        sink.skipped(record);
    }

    void addAnswer(JsonNode answer) {
        for (int i = held.size() - 1; i >= 0; i--) {
            if (isAnswerTo(held.get(i).event(), answer)) {
                held.set(i, held.get(i).withAnswer(answer));
                return;
            }
        }
        if (strays.size() < MAX_HELD && Incident.in(answer).isPresent()) {
            strays.add(answer);
        }
    }

    /** Call it once no more answers can come: Claude is only asked again after all hooks have answered. */
    void release() throws InterruptedException {
        for (RecordedEvent entry : held) {
            sink.accept(entry);
        }
        held.clear();
    }

    Stream<RecordedEvent> held() {
        return held.stream();
    }

    private static boolean isAnswerTo(HookEvent event, JsonNode answer) {
        return event.name().equals(answer.path("hookEvent").asText())
                && (event.callId().isEmpty()
                        || event.callId().equals(answer.path("toolUseID").asText()));
    }
}
