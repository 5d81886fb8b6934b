package dev.hookstudio.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Switches single handlers off. Claude Code has no field for that, so the handler leaves its file for one of the
 * studio's: the team's for the team's files, the user's own for all others.
 */
public final class Parking {
    private static final int VERSION = 1;
    private static final Pointer LIST = Pointer.of("parked");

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
                    .read(store)
                    .map(text -> Documents.versioned(store, text, VERSION).valueAt(LIST))
                    .orElse(Json.array());
            for (int i = 0; i < records.size(); i++) {
                JsonNode record = records.path(i);
                Optional<HookFile> file = config.file(places.project()
                                .resolve(record.path("file").asText())
                                .normalize())
                        .filter(known -> storeOf(known.source()).equals(store));
                if (file.isPresent()) {
                    String event = record.path("event").asText();
                    var pointer = HookFileReader.HOOKS.then(
                            event,
                            record.path("group").asInt(),
                            "hooks",
                            record.path("index").asInt());
                    found.add(new Parked(
                            new Handler(
                                    file.get().source(),
                                    event,
                                    record.path("matcher").asText(),
                                    record.path("handler"),
                                    pointer,
                                    Span.at(0),
                                    1,
                                    "Switched off in Hook Studio"),
                            store,
                            i));
                }
            }
        }
        return found;
    }

    public void park(Drafts.Step step, Handler handler) {
        Path file = handler.source().file();
        Path store = storeOf(handler.source());
        Pointer group = HookEdits.group(handler.pointer());
        boolean alone = Documents.parse(file, step.text(file).orElseThrow())
                        .valueAt(handler.pointer().parent())
                        .size()
                == 1;
        ObjectNode record = Json.object()
                .put("file", store.equals(team) ? places.show(file).replace('\\', '/') : file.toString())
                .put("event", handler.event())
                .put("matcher", handler.matcher())
                .put("group", (Integer) group.last())
                .put("index", (Integer) handler.pointer().last())
                .put("alone", alone)
                .set("handler", handler.fields());
        step.edit(file, document -> HookEdits.remove(document, handler.pointer()));
        String text = step.text(store).orElse(Documents.blank(VERSION));
        step.write(
                store,
                Documents.versioned(store, text, VERSION)
                        .insert(LIST.then(Integer.MAX_VALUE), record)
                        .text());
    }

    /** Puts the handler back into its group if that is still there, and otherwise into a new one in its place. */
    public void restore(Drafts.Step step, Parked parked) {
        Handler handler = parked.handler();
        Pointer record = LIST.then(parked.index());
        boolean alone = Documents.parse(
                        parked.store(), step.text(parked.store()).orElseThrow())
                .valueAt(record)
                .path("alone")
                .asBoolean();
        step.edit(handler.source().file(), document -> {
            Pointer place = HookEdits.group(handler.pointer());
            JsonNode group = document.valueAt(place);
            return !alone
                            && group.path("hooks").isArray()
                            && group.path("matcher").asText().equals(handler.matcher())
                    ? document.insert(handler.pointer(), handler.fields())
                    : HookEdits.addGroup(document, place, handler.matcher(), handler.fields());
        });
        step.edit(parked.store(), document -> document.remove(document.existsForOneEntry(LIST) ? LIST : record));
    }

    private Path storeOf(Source source) {
        return source.layer() != Layer.LOCAL && source.file().startsWith(places.project()) ? team : personal;
    }
}
