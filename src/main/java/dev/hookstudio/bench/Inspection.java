package dev.hookstudio.bench;

import dev.hookstudio.text.Words;
import java.util.Comparator;
import java.util.List;

/** The results of inspecting handlers, with those that look for credentials or use the network first. */
public record Inspection(List<Conduct> handlers) {
    public static final String CAVEAT =
            "This is what was seen on a few sample inputs, not all that these hooks could do.";

    static Inspection of(List<Conduct> found) {
        return new Inspection(found.stream()
                .sorted(Comparator.comparing((Conduct one) -> !one.sightings().has(Sightings.Aspect.CREDENTIALS))
                        .thenComparing(one -> !one.sightings().has(Sightings.Aspect.NETWORK)))
                .toList());
    }

    public long count(Sightings.Aspect kind) {
        return handlers.stream().filter(one -> one.sightings().has(kind)).count();
    }

    public boolean allWatched() {
        return handlers.stream().allMatch(Conduct::watched);
    }

    public String headline() {
        if (handlers.isEmpty()) {
            return "There are no handlers to inspect.";
        }
        long unwatched = handlers.stream().filter(one -> !one.watched()).count();
        return Words.count(handlers.size(), "handler")
                + (unwatched > 0 ? ", " + unwatched + " of them not watched" : "") + ": "
                + count(Sightings.Aspect.CREDENTIALS) + " seen looking for credentials, "
                + count(Sightings.Aspect.NETWORK) + " using the network, " + count(Sightings.Aspect.WRITTEN)
                + " writing files.";
    }
}
