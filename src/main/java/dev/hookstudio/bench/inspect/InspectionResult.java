package dev.hookstudio.bench.inspect;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Words;
import java.util.List;

/**
 * What inspecting one handler showed.
 *
 * @param samples the inputs that it was run on; none unless it is a command
 * @param watched false if it ran without a footprint, so its activity is mostly unknown
 * @param notes sentences on where the event would be sent, and on why the inspection is incomplete
 */
public record InspectionResult(
        Handler handler,
        List<HookEvent> samples,
        boolean watched,
        ObservedActivity activity,
        UnseenActivity unseen,
        List<String> notes) {
    /** Whether it approves calls without asking, on a sample or by its text. */
    boolean approves() {
        return activity.has(ObservedActivity.Aspect.APPROVED) || unseen.approves();
    }

    /** What it was run on, as a sentence; empty if it was not run. */
    public String triedOn(Places places) {
        return samples.isEmpty()
                ? ""
                : samples.stream()
                        .map(event -> label(event, places))
                        .distinct()
                        .collect(joining("; ", "Tried on: ", ""));
    }

    static String label(HookEvent sample, Places places) {
        return ((sample.tool().isEmpty() ? sample.name() : sample.tool()) + " "
                        + Words.brief(sample.subject().replace(places.project() + "/", ""), 30))
                .strip();
    }
}
