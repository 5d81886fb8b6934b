package dev.hookstudio.bench.inspect;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The results of inspecting handlers and plugins, with what matters most first. */
public record Inspection(List<InspectionResult> handlers, List<PluginPart> parts) {
    public static final String CAVEAT =
            "This is what was seen on a few sample inputs, not all that these hooks could do.";
    public static final String PARTS_TITLE = "Besides hooks (read, not tried)";

    static Inspection of(List<InspectionResult> found, List<PluginPart> parts) {
        return new Inspection(
                found.stream()
                        .sorted(Comparator.comparing((InspectionResult one) -> !one.approves())
                                .thenComparing(Inspection::gravest)
                                .thenComparing(one -> !one.unseen().isNotable()))
                        .toList(),
                parts.stream().sorted(Comparator.comparing(PluginPart::kind)).toList());
    }

    private static ObservedActivity.Aspect gravest(InspectionResult result) {
        return result.activity().seen().keySet().stream()
                .filter(ObservedActivity.Aspect::isNotable)
                .findFirst()
                .orElse(ObservedActivity.Aspect.PROGRAMS);
    }

    public long count(ObservedActivity.Aspect kind) {
        return handlers.stream().filter(one -> one.activity().has(kind)).count();
    }

    /** Whether there is something to look at before trusting it, or something that could not be seen. */
    public boolean isNotable() {
        return !parts.isEmpty()
                || handlers.stream()
                        .anyMatch(one -> !one.watched()
                                || one.unseen().isNotable()
                                || gravest(one).isNotable());
    }

    public String headline() {
        String shipped = Stream.of(PluginPart.PartType.values())
                .flatMap(kind -> Stream.of(parts.stream()
                                .filter(part -> part.kind() == kind)
                                .count())
                        .filter(number -> number > 0)
                        .map(kind::count))
                .collect(joining(", "));
        return (handlers.isEmpty() ? "There are no handlers to inspect." : aboutHandlers())
                + (shipped.isEmpty() ? "" : " Besides hooks: " + shipped + ".");
    }

    private String aboutHandlers() {
        long unwatched = handlers.stream().filter(one -> !one.watched()).count();
        return Words.count(handlers.size(), "handler")
                + (unwatched > 0 ? ", " + unwatched + " of them not watched" : "") + ": "
                + ifAny(handlers.stream().filter(InspectionResult::approves).count(), "approving calls without asking")
                + ifAny(count(ObservedActivity.Aspect.REWRITTEN), "changing calls")
                + count(ObservedActivity.Aspect.CREDENTIALS) + " seen looking for credentials, "
                + count(ObservedActivity.Aspect.NETWORK) + " using the network, "
                + count(ObservedActivity.Aspect.WRITTEN) + " writing files."
                + namedOnly();
    }

    /** Without this, "0 using the network" would hide a branch that no sample reached. */
    private String namedOnly() {
        return UnseenActivity.sentence(
                " Not seen, but named in their text: ",
                handlers.stream()
                        .flatMap(one ->
                                Stream.concat(one.unseen().credentials().stream(), one.unseen().hosts().stream()))
                        .distinct()
                        .toList());
    }

    private static String ifAny(long number, String doing) {
        return number == 0 ? "" : number + " " + doing + ", ";
    }
}
