package dev.hookstudio.replay.gate;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a comparison makes of each difference.
 *
 * @param items lost protection first, and what is harmless last
 * @param ignored the settings files that git ignores. Both versions saw today's
 * @param canBeAccepted false between drafts and the saved files, where there is no pull request
 */
public record GateResult(List<GateItem> items, List<String> ignored, boolean canBeAccepted, AcceptedFile acceptedFile) {
    public boolean passes() {
        return open().isEmpty();
    }

    /** The changes and untested things that are not accepted. */
    public List<GateItem> open() {
        return items.stream().filter(GateItem::fails).toList();
    }

    /** Whether something is untested, accepted or not. */
    public boolean hasUntested() {
        return items.stream().anyMatch(GateItem::isUntested);
    }

    /** The result in one sentence. */
    public String verdict() {
        if (items.isEmpty()) {
            return "Passes: no handler, rule or switch differs.";
        }
        long changes = open().stream().filter(GateItem::isChange).count();
        return Stream.of(
                        changes == 0 ? "" : Words.count(changes, "change"),
                        count(item -> item.isUntested() && item.fails(), "untested"),
                        count(item -> item.accepted().isPresent(), "accepted"),
                        count(GateItem::isHarmless, "harmless"))
                .filter(part -> !part.isEmpty())
                .collect(joining(", ", passes() ? "Passes: " : "Fails: ", "."));
    }

    /** Empty if every settings file was compared. */
    public String ignoredNote() {
        return ignored.isEmpty() ? "" : "Not compared, because git ignores it: " + String.join(", ", ignored) + ".";
    }

    /** Drafts the file in which all that is open is accepted. */
    public void accept(Drafts.UndoStep step, String reason) {
        acceptedFile.write(step, items, reason);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("passes", passes());
        json.putArray("changes").addAll(json(GateItem::isChange));
        json.putArray("untested").addAll(json(GateItem::isUntested));
        json.putArray("harmless").addAll(json(GateItem::isHarmless));
        return json.set("ignored", Json.array(ignored));
    }

    private List<ObjectNode> json(Predicate<GateItem> wanted) {
        return items.stream().filter(wanted).map(GateItem::toJson).toList();
    }

    private String count(Predicate<GateItem> wanted, String what) {
        long count = items.stream().filter(wanted).count();
        return count == 0 ? "" : count + " " + what;
    }
}
