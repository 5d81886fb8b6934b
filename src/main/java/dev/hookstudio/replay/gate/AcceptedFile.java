package dev.hookstudio.replay.gate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.Field.JsonType;
import dev.hookstudio.model.Places;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Tree;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/**
 * The differences that a team has accepted. An entry covers one exact before and after. Once the older version has
 * it too it is spent, so it counts only in the pull request that adds it.
 */
public final class AcceptedFile {
    private static final int VERSION = 1;
    private static final List<Field> FIELDS = List.of(
            Field.required("what", ""),
            Field.required("reason", ""),
            new Field("covers", JsonType.TEXT_MAP, true, List.of(), ""));

    private final Places places;
    private final Shareable shareable;
    private final List<JsonNode> spent;
    private final List<JsonNode> live;

    AcceptedFile(Configuration older, Configuration current) {
        this.places = current.places();
        this.shareable = new Shareable(current).and(older);
        this.spent = spentIn(older.view());
        this.live = unspent(current.view().readStrictly(path(places)).orElse(""));
    }

    public static Path path(Places places) {
        return places.studioDir().resolve("accepted.json");
    }

    GateItem applyTo(GateItem item) {
        return live.stream()
                .filter(entry -> item.fails() && covers(entry, item))
                .map(entry -> item.acceptedFor(entry.path("reason").asText()))
                .findFirst()
                .orElse(item);
    }

    /** An entry for what is harmless here is kept, since it may be untested on another machine. */
    void write(Drafts.UndoStep step, List<GateItem> items, String reason) {
        List<JsonNode> kept = unspent(step.text(path(places)).orElse("")).stream()
                .filter(entry -> items.stream().anyMatch(item -> covers(entry, item)))
                .toList();
        ObjectNode file = Json.object().put("version", VERSION);
        ArrayNode entries = file.putArray("accepted").addAll(kept);
        items.stream()
                .filter(item -> item.fails() && kept.stream().noneMatch(entry -> covers(entry, item)))
                .forEach(item -> entries.add(entry(item, reason.strip())));
        step.write(path(places), Json.pretty(file).stripTrailing() + "\n");
    }

    /** It holds no recorded text, and no handler's output: the file is committed. */
    private ObjectNode entry(GateItem item, String reason) {
        ObjectNode entry = Json.object()
                .put("what", shareable.text(item.title()))
                .put(
                        "found",
                        item.kind().title()
                                + (item.isUntested()
                                        ? ""
                                        : ": " + item.judgement().why()))
                .put("reason", reason)
                // The time tells this entry from a spent one for the same before and after.
                .put("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        return entry.set("covers", parts(item));
    }

    private static boolean covers(JsonNode entry, GateItem item) {
        return entry.path("covers").equals(parts(item));
    }

    private static ObjectNode parts(GateItem item) {
        ObjectNode parts = Json.object();
        item.subject().parts().forEach(parts::put);
        return parts;
    }

    private List<JsonNode> unspent(String text) {
        return entries(text).stream()
                .filter(entry -> spent.stream()
                        .noneMatch(old -> old.path("covers").equals(entry.path("covers"))
                                && old.path("time").equals(entry.path("time"))))
                .toList();
    }

    /** A file that a bad merge broke must not stop the pull request that mends it. */
    private List<JsonNode> spentIn(FileView older) {
        try {
            return entries(older.read(path(places)).orElse(""));
        } catch (InputException broken) {
            return List.of();
        }
    }

    private List<JsonNode> entries(String text) {
        List<JsonNode> entries = new ArrayList<>();
        if (Words.withoutBom(text).isBlank()) {
            return entries;
        }
        Tree root = Documents.versioned(path(places), text, VERSION).root();
        Tree list = root.child("accepted").orElse(root);
        if (!list.value().isArray()) {
            throw new SyntaxException(list.span().start(), "\"accepted\" must be a list").in(path(places), text);
        }
        for (Tree.Child entry : list.entries()) {
            FIELDS.forEach(field -> field.problemIn(entry.tree().value()).ifPresent(problem -> {
                throw new SyntaxException(entry.span().start(), problem).in(path(places), text);
            }));
            entries.add(entry.tree().value());
        }
        return entries;
    }
}
