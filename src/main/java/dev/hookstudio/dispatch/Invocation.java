package dev.hookstudio.dispatch;

import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.time.Duration;

/** One handler that is to answer one event, and where its output goes. */
public record Invocation(
        Handler handler, HookEvent event, EventSpec spec, CapturedOutput stdout, CapturedOutput stderr) {
    public Duration timeout() {
        return Duration.ofMillis((long) Math.ceil(Math.min(handler.timeout(spec), 1e9) * 1000));
    }

    /** The event as one line of compact JSON. */
    public String stdin() {
        return Json.compact(event.input()) + "\n";
    }
}
