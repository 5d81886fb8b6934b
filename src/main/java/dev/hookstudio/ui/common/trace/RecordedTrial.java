package dev.hookstudio.ui.common.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.text.Secrets;
import java.util.Map;

/** Turns a recorded event into a bench input. Secrets are masked, because it may be saved as a shared case. */
public final class RecordedTrial {
    private RecordedTrial() {}

    public static Trial of(ReplayStep step) {
        return new Trial(
                masked(step.event()),
                step.current().session().skills().stream().sorted().toList(),
                Map.of(),
                CannedAnswers.NONE);
    }

    /** A result for the case to expect. */
    public static Trace masked(Trace real) {
        return real.masked(RecordedTrial::masked, Secrets::mask, handler -> handler);
    }

    private static HookEvent masked(HookEvent event) {
        return new HookEvent((ObjectNode) Secrets.mask(event.input()));
    }
}
