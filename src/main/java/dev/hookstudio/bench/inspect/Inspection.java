package dev.hookstudio.bench.inspect;

import dev.hookstudio.text.Words;
import java.util.Comparator;
import java.util.List;

/** The results of inspecting handlers, with those that look for credentials or use the network first. */
public record Inspection(List<InspectionResult> handlers) {
    public static final String CAVEAT =
            "This is what was seen on a few sample inputs, not all that these hooks could do.";

    static Inspection of(List<InspectionResult> found) {
        return new Inspection(found.stream()
                .sorted(Comparator.comparing(
                                (InspectionResult one) -> !one.activity().has(ObservedActivity.Aspect.CREDENTIALS))
                        .thenComparing(one -> !one.activity().has(ObservedActivity.Aspect.NETWORK)))
                .toList());
    }

    public long count(ObservedActivity.Aspect kind) {
        return handlers.stream().filter(one -> one.activity().has(kind)).count();
    }

    public boolean allWatched() {
        return handlers.stream().allMatch(InspectionResult::watched);
    }

    public String headline() {
        if (handlers.isEmpty()) {
            return "There are no handlers to inspect.";
        }
        long unwatched = handlers.stream().filter(one -> !one.watched()).count();
        return Words.count(handlers.size(), "handler")
                + (unwatched > 0 ? ", " + unwatched + " of them not watched" : "") + ": "
                + count(ObservedActivity.Aspect.CREDENTIALS) + " seen looking for credentials, "
                + count(ObservedActivity.Aspect.NETWORK) + " using the network, "
                + count(ObservedActivity.Aspect.WRITTEN)
                + " writing files.";
    }
}
