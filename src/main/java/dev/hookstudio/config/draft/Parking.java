package dev.hookstudio.config.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Switches single handlers off. Claude Code has no field for that, so the handler is moved to a
 * parked.json: the project's for shared files, and the user's for all others.
 */
public final class Parking {
    private static final int VERSION = 1;
    private static final Pointer LIST = Pointer.of("parked");
    private static final String WHY_OFF = "Switched off in Hook Studio";

    /** A handler that is switched off, and its record in a store. */
    public record Parked(Handler handler, Path store, int index) {}

    private final Places places;
    private final Path team;
    private final Path personal;

    public Parking(Places places, StudioHome home) {
        this.places = places;
        this.team = places.studioDir().resolve("parked.json");
        this.personal = home.folder().resolve("parked.json");
    }

    public List<Parked> list(Configuration config) {
        List<Parked> found = new ArrayList<>();
        for (Path store : List.of(team, personal)) {
            JsonNode records = config.view()
                    .readStrictly(store)
                    .map(text -> Documents.versioned(store, text, VERSION).valueAt(LIST))
                    .orElse(Json.array());
            for (int i = 0; i < records.size(); i++) {
                JsonNode record = records.path(i);
                Path path =
                        places.project().resolve(record.path("file").asText()).normalize();
                Optional<HookFile> file = config.file(path)
                        .filter(known -> storeOf(known.source()).equals(store));
                if (file.isPresent()) {
                    found.add(new Parked(handlerOf(record, file.get().source()), store, i));
                }
            }
        }
        return found;
    }

    public void park(Drafts.UndoStep step, Handler handler) {
        Path store = storeOf(handler.source());
        ObjectNode record = takeOut(step, handler);
        step.write(
                store,
                readStore(step, store)
                        .insert(LIST.then(Integer.MAX_VALUE), record)
                        .text());
    }

    /** Puts the handler back as it was written. The store is deleted with its last record. */
    public void restore(Drafts.UndoStep step, Parked parked) {
        Path store = parked.store();
        Source source = parked.handler().source();
        Document stored = readStore(step, store);
        JsonNode records = stored.valueAt(LIST);
        JsonNode own = records.path(parked.index());
        if (!own.path("handler").equals(parked.handler().fields())) {
            throw new InputException(store + ": this handler is no longer switched off");
        }
        // A record's position refers to the file at the time. So restore later records first, then park them again.
        List<Integer> later = IntStream.range(parked.index() + 1, records.size())
                .filter(i -> records.get(i).path("file").equals(own.path("file")))
                .boxed()
                .toList();
        for (int i = later.size() - 1; i >= 0; i--) {
            putBack(step, source, records.get(later.get(i)));
        }
        putBack(step, source, own);
        for (int index : later) {
            ObjectNode record = records.get(index).deepCopy();
            stored = stored.set(LIST.then(index), record.setAll(takeOut(step, find(step, handlerOf(record, source)))));
        }
        if (records.size() == 1) {
            step.delete(store);
        } else {
            step.write(store, stored.remove(LIST.then(parked.index())).text());
        }
    }

    /** Removes a handler from its file, and returns its record. */
    private ObjectNode takeOut(Drafts.UndoStep step, Handler handler) {
        Path file = handler.source().file();
        if (!HookEdits.isGrouped(handler.pointer())) {
            throw new InputException(
                    file + ":" + handler.line() + ": this handler is in no group, so it does not run as it is");
        }
        Pointer group = HookEdits.group(handler.pointer());
        Document before = Documents.parse(file, step.text(file).orElseThrow());
        step.edit(file, document -> HookEdits.remove(document, handler.pointer()));
        Document after = Documents.parse(file, step.text(file).orElseThrow());
        String name = storeOf(handler.source()).equals(team) ? places.show(file).replace('\\', '/') : file.toString();
        Pointer groups = group.parent();
        ObjectNode record = Json.object()
                .put("file", name)
                .put("event", handler.event())
                .put("matcher", handler.matcher())
                .put("group", (Integer) group.last())
                .put("index", (Integer) handler.pointer().last())
                .put(
                        "alone",
                        after.valueAt(groups).size() < before.valueAt(groups).size());
        record.set("handler", handler.fields());
        record.set("groupFields", before.valueAt(group).<ObjectNode>deepCopy().without("hooks"));
        return record.set("cut", Json.mapper().valueToTree(CutText.between(before.text(), after.text())));
    }

    private static void putBack(Drafts.UndoStep step, Source source, JsonNode record) {
        step.edit(source.file(), document -> {
            Document inserted = insert(document, handlerOf(record, source), record);
            JsonNode intended = inserted.root().value();
            return CutText.of(record.path("cut"))
                    .putBack(Document.Syntax.of(source.file()), document.text(), intended)
                    .orElse(inserted);
        });
    }

    /** Inserts the handler into its old group, or into a new group if the old one is gone. */
    private static Document insert(Document document, Handler handler, JsonNode record) {
        Pointer place = HookEdits.group(handler.pointer());
        JsonNode group = document.valueAt(place);
        if (!record.path("alone").asBoolean()
                && group.path("hooks").isArray()
                && group.path("matcher").asText().equals(handler.matcher())) {
            return document.insert(handler.pointer(), handler.fields());
        }
        return record.path("groupFields") instanceof ObjectNode fields
                ? document.insert(
                        place, fields.deepCopy().set("hooks", Json.array().add(handler.fields())))
                : HookEdits.addGroup(document, place, handler.matcher(), handler.fields());
    }

    /** Finds a handler after others were restored. Among equal ones, takes the first at or after its old position. */
    private static Handler find(Drafts.UndoStep step, Handler wanted) {
        Path file = wanted.source().file();
        Comparator<Handler> byPlace = Comparator.comparing((Handler handler) ->
                        (Integer) HookEdits.group(handler.pointer()).last())
                .thenComparing(handler -> (Integer) handler.pointer().last());
        return HookFileReader.read(wanted.source(), step.text(file).orElseThrow()).handlers().stream()
                .filter(handler -> HookEdits.isGrouped(handler.pointer())
                        && handler.event().equals(wanted.event())
                        && handler.matcher().equals(wanted.matcher())
                        && handler.fields().equals(wanted.fields()))
                .min(Comparator.comparing((Handler handler) -> byPlace.compare(handler, wanted) < 0)
                        .thenComparing(byPlace))
                .orElseThrow(() -> new InputException(
                        file + ": switch on the handlers that were switched off after this one first"));
    }

    private static Handler handlerOf(JsonNode record, Source source) {
        String event = record.path("event").asText();
        String matcher = record.path("matcher").asText();
        int group = record.path("group").asInt();
        int index = record.path("index").asInt();
        Pointer pointer = HookFileReader.HOOKS.then(event, group, "hooks", index);
        return new Handler(source, event, matcher, record.path("handler"), pointer, Span.at(0), 1, WHY_OFF);
    }

    private static Document readStore(Drafts.UndoStep step, Path store) {
        return Documents.versioned(store, step.text(store).orElse(Documents.blank(VERSION)), VERSION);
    }

    private Path storeOf(Source source) {
        return source.layer() != Layer.LOCAL && source.file().startsWith(places.project()) ? team : personal;
    }
}
