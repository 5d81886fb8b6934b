package dev.hookstudio.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A parsed value with its position in the text.
 *
 * @param entries an object's members or a list's items as written, repeated keys included
 * @param block whether this is a block-style YAML collection, which has no brackets
 */
public record Tree(JsonNode value, Span span, List<Child> entries, boolean block) {
    /** A member or an item. An item's key is its index, and its head is empty. */
    public record Child(Object key, Span head, Tree tree) {
        public String name() {
            return key.toString();
        }

        public Span span() {
            return new Span(head.start(), tree.span().end());
        }
    }

    static Tree scalar(JsonNode value, Span span) {
        return new Tree(value, span, List.of(), false);
    }

    static Tree object(Span span, List<Child> entries, boolean block) {
        ObjectNode value = Json.object();
        entries.forEach(entry -> value.set(entry.name(), entry.tree().value()));
        return new Tree(value, span, List.copyOf(entries), block);
    }

    static Tree list(Span span, List<Tree> items, boolean block) {
        ArrayNode value = Json.array();
        List<Child> entries = new ArrayList<>();
        for (Tree item : items) {
            value.add(item.value());
            entries.add(new Child(entries.size(), Span.at(item.span().start()), item));
        }
        return new Tree(value, span, List.copyOf(entries), block);
    }

    /** If a key is repeated, the last one counts. */
    public Optional<Child> entry(Object key) {
        if (key instanceof Integer index && value.isArray()) {
            return index >= 0 && index < entries.size() ? Optional.of(entries.get(index)) : Optional.empty();
        }
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).key().equals(key)) {
                return Optional.of(entries.get(i));
            }
        }
        return Optional.empty();
    }

    public Optional<Tree> child(Object key) {
        return entry(key).map(Child::tree);
    }

    public Optional<Tree> at(Pointer pointer) {
        Optional<Tree> found = Optional.of(this);
        for (Object step : pointer.steps()) {
            found = found.flatMap(tree -> tree.child(step));
        }
        return found;
    }

    /** The entries that count: those not hidden by a later one with the same key. */
    public Collection<Child> liveEntries() {
        Map<Object, Child> live = new LinkedHashMap<>();
        entries.forEach(entry -> live.put(entry.key(), entry));
        return live.values();
    }
}
