package dev.hookstudio.config.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Words;
import java.util.Optional;

/** Changes to the handlers of one document. A handler is named by its {@link Handler#pointer()}. */
public final class HookEdits {
    private static final Pointer HOOKS = HookFileReader.HOOKS;

    private HookEdits() {}

    /** Adds a handler in a new group, last under its event: one contiguous insertion. */
    public static Document add(Document document, String event, String matcher, JsonNode handler) {
        return addGroup(document, HOOKS.then(event, Integer.MAX_VALUE), matcher, handler);
    }

    /** Like {@link #add}, unless a group with this matcher has the same handler already. */
    public static Document addOnce(Document document, String event, String matcher, JsonNode handler) {
        boolean present = document.valueAt(HOOKS.then(event))
                .valueStream()
                .filter(group -> group.path("matcher").asText().equals(matcher))
                .flatMap(group -> group.path("hooks").valueStream())
                .anyMatch(handler::equals);
        return present ? document : add(document, event, matcher, handler);
    }

    public static Document addGroup(Document document, Pointer place, String matcher, JsonNode handler) {
        ObjectNode group = Json.object();
        if (!matcher.isEmpty()) {
            group.put("matcher", matcher);
        }
        group.putArray("hooks").add(handler);
        return document.insert(place, group);
    }

    /** Removes a handler, and the group, the event and the {@code hooks} key where they would be left empty. */
    public static Document remove(Document document, Pointer handler) {
        Pointer gone = handler;
        while (!gone.parent().isRoot() && document.existsForOneEntry(gone.parent())) {
            // A group's matcher means nothing without its handlers.
            gone = gone.equals(handler) && isGrouped(handler) ? group(handler) : gone.parent();
        }
        return document.remove(gone);
    }

    /** Sets a handler's field. A missing value removes it. */
    public static Document setField(Document document, Pointer handler, String field, JsonNode value) {
        return value.isMissingNode() ? document.remove(handler.then(field)) : document.set(handler.then(field), value);
    }

    /** Changes a handler's type, adds the new type's required fields, and removes those that only the old type has. */
    public static Document setType(Document document, Handler handler, HandlerType type) {
        Document changed = document.set(handler.pointer().then("type"), TextNode.valueOf(Words.id(type)));
        for (Field field : type.fields()) {
            if (field.required() && !handler.fields().has(field.name())) {
                changed = changed.set(handler.pointer().then(field.name()), TextNode.valueOf(""));
            }
        }
        for (Field field : handler.type().fields()) {
            if (!type.fields().contains(field)) {
                changed = changed.remove(handler.pointer().then(field.name()));
            }
        }
        return changed;
    }

    /** Sets the matcher of a handler's whole group. An empty one is removed. */
    public static Document setMatcher(Document document, Pointer handler, String matcher) {
        JsonNode value = matcher.isEmpty() ? MissingNode.getInstance() : TextNode.valueOf(matcher);
        return setField(document, group(handler), "matcher", value);
    }

    /** Moves a handler out of a shared group into a new one next to it, with another matcher. */
    public static Document split(Document document, Pointer handler, String matcher) {
        return addGroup(document.remove(handler), group(placeAfterSplit(handler)), matcher, document.valueAt(handler));
    }

    public static Pointer placeAfterSplit(Pointer handler) {
        return shifted(group(handler), handler.last().equals(0) ? 0 : 1).then("hooks", 0);
    }

    public static Document duplicate(Document document, Pointer handler) {
        return document.insert(shifted(handler, 1), document.valueAt(handler));
    }

    /** A handler's position after one step up or down. At the edge of its group, the whole group moves. */
    public static Optional<Pointer> stepped(Document document, Pointer handler, int step) {
        if (!document.valueAt(shifted(handler, step)).isMissingNode()) {
            return Optional.of(shifted(handler, step));
        }
        if (!isGrouped(handler)
                || document.valueAt(shifted(group(handler), step)).isMissingNode()) {
            return Optional.empty();
        }
        return Optional.of(shifted(group(handler), step).then("hooks", handler.last()));
    }

    public static Document step(Document document, Pointer handler, int step) {
        return stepped(document, handler, step)
                .map(target -> target.parent().equals(handler.parent())
                        ? document.swap(handler, target)
                        : document.swap(group(handler), group(target)))
                .orElse(document);
    }

    /** False for a handler that was mistakenly written in place of a group. */
    public static boolean isGrouped(Pointer handler) {
        return handler.steps().size() > 4 && handler.parent().last().equals("hooks");
    }

    public static Pointer group(Pointer handler) {
        return handler.parent().parent();
    }

    private static Pointer shifted(Pointer item, int step) {
        return item.parent().then((Integer) item.last() + step);
    }
}
