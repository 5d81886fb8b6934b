package dev.hookstudio.text;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A JSON text, or a Markdown text with frontmatter, that can be changed value by value. Each change is one splice, and
 * is refused unless the new text parses to exactly the intended value.
 */
public final class Document {
    /** How a file's text is read. */
    public enum Syntax {
        JSON,
        FRONTMATTER;

        public static Syntax of(Path file) {
            return file.toString().toLowerCase(Locale.ROOT).endsWith(".md") ? FRONTMATTER : JSON;
        }
    }

    /** Marks braces that were added to a blank text. */
    private static final String BARE_OPENING = "{  ";

    private final Syntax syntax;
    private final String text;
    private final Tree root;

    private Document(Syntax syntax, String text, Tree root) {
        this.syntax = syntax;
        this.text = text;
        this.root = root;
    }

    /** Parses a text, or throws a {@link SyntaxException}. A blank text is an empty object. */
    public static Document parse(Syntax syntax, String text) {
        if (syntax == Syntax.FRONTMATTER) {
            return new Document(syntax, text, FrontmatterReader.read(text));
        }
        boolean blank = Words.withoutBom(text).isBlank();
        return new Document(
                syntax, text, blank ? Tree.object(Span.at(text.length()), List.of(), false) : JsonReader.read(text));
    }

    public String text() {
        return text;
    }

    public Tree root() {
        return root;
    }

    public JsonNode valueAt(Pointer pointer) {
        return root.at(pointer).map(Tree::value).orElse(MissingNode.getInstance());
    }

    /** Sets a member or replaces an item, making the objects above it where they are missing. */
    public Document set(Pointer pointer, JsonNode value) {
        JsonNode parent = valueAt(pointer.parent());
        if (parent.isMissingNode() || (parent.isNull() && syntax == Syntax.FRONTMATTER)) {
            return set(pointer.parent(), Json.object().set(pointer.last().toString(), value));
        }
        Tree container = container(pointer);
        Optional<Tree.Child> old = container.entry(pointer.last());
        if (old.isPresent() && old.get().tree().value().equals(value)) {
            return this;
        }
        TextEdit edit = old.map(entry -> splicer(container).replace(container, entry, value))
                .orElseGet(() -> insertion(
                        container, container.entries().size(), pointer.last().toString(), value));
        return verified(edit, pointer.parent(), copy -> {
            if (copy instanceof ArrayNode list) {
                list.set((Integer) pointer.last(), value);
            } else {
                ((ObjectNode) copy).set(pointer.last().toString(), value);
            }
        });
    }

    /** Inserts an item at the pointer's index, or last if the list is shorter, making the list if it is missing. */
    public Document insert(Pointer pointer, JsonNode value) {
        JsonNode parent = valueAt(pointer.parent());
        if (parent.isMissingNode() || (parent.isNull() && syntax == Syntax.FRONTMATTER)) {
            return set(pointer.parent(), Json.array().add(value));
        }
        Tree list = container(pointer);
        int position = Math.min((Integer) pointer.last(), list.entries().size());
        return verified(
                insertion(list, position, "", value),
                pointer.parent(),
                copy -> ((ArrayNode) copy).insert(position, value));
    }

    /** Removes a member or an item, if it is there. */
    public Document remove(Pointer pointer) {
        if (root.at(pointer).isEmpty()) {
            return this;
        }
        Tree container = container(pointer);
        Tree.Child entry = container.entry(pointer.last()).orElseThrow();
        boolean last = container.entries().size() == 1;
        if (last && container.block() && !pointer.parent().isRoot()) {
            return set(pointer.parent(), container.value().isArray() ? Json.array() : Json.object());
        }
        TextEdit edit = splicer(container).remove(container, entry);
        if (last && pointer.parent().isRoot()) {
            edit = withEnclosure(edit);
        }
        return verified(edit, pointer.parent(), copy -> {
            if (copy instanceof ArrayNode list) {
                list.remove((Integer) pointer.last());
            } else {
                ((ObjectNode) copy).remove(entry.name());
            }
        });
    }

    /** Adds items at the end of a JSON list, making it if it is missing. Its cost does not grow with each item. */
    public Document append(Pointer list, List<? extends JsonNode> values) {
        if (values.isEmpty()) {
            return this;
        } else if (valueAt(list).isEmpty()) {
            return insert(list.then(0), values.get(0)).append(list, values.subList(1, values.size()));
        }
        Tree items = container(list.then(0));
        Splicer splicer = splicer(items);
        List<TextEdit> edits = values.stream()
                .map(value -> splicer.insert(items, items.entries().size(), "", value))
                .toList();
        String added = edits.stream().map(TextEdit::replacement).collect(joining());
        return verified(TextEdit.insert(edits.get(0).start(), added), list, copy -> ((ArrayNode) copy).addAll(values));
    }

    /** Removes the other items of a JSON list. The positions are in order, and there is at least one. */
    public Document retain(Pointer list, List<Integer> positions) {
        List<Tree.Child> items = container(list.then(0)).entries();
        StringBuilder kept = new StringBuilder();
        for (int position : positions) {
            Span item = items.get(position).span();
            int start = kept.isEmpty()
                    ? item.start()
                    : items.get(position - 1).span().end();
            kept.append(text, start, item.end());
        }
        Span all = items.get(0).span().through(items.get(items.size() - 1).span());
        return verified(
                TextEdit.replace(all, kept.toString()),
                list,
                copy -> ((ArrayNode) copy)
                        .removeAll()
                        .addAll(positions.stream().map(valueAt(list)::get).toList()));
    }

    /** Exchanges the texts of two items of one list. */
    public Document swap(Pointer one, Pointer other) {
        Span a = root.at(one).orElseThrow().span();
        Span b = root.at(other).orElseThrow().span();
        if (b.start() < a.start()) {
            return swap(other, one);
        }
        var edit = new TextEdit(a.start(), b.end(), b.of(text) + text.substring(a.end(), b.start()) + a.of(text));
        return verified(edit, one.parent(), copy -> {
            ArrayNode list = (ArrayNode) copy;
            list.set((Integer) one.last(), list.set((Integer) other.last(), list.get((Integer) one.last())));
        });
    }

    /** Gives a member another key, and leaves its value's text alone. */
    public Document rename(Pointer pointer, String key) {
        Tree container = container(pointer);
        Tree.Child entry = container.entry(pointer.last()).orElseThrow();
        if (container.value().has(key)) {
            throw new SyntaxException(entry.head().start(), "there already is a key " + key);
        }
        var edit = TextEdit.replace(entry.head(), container.block() ? key : Json.compact(TextNode.valueOf(key)));
        return verified(
                edit, pointer.parent(), copy -> ((ObjectNode) copy).set(key, ((ObjectNode) copy).remove(entry.name())));
    }

    /** Whether the container should be removed along with its only entry. */
    public boolean existsForOneEntry(Pointer pointer) {
        return root.at(pointer)
                .filter(tree -> tree.entries().size() == 1 && !splicer(tree).wasEmpty(tree))
                .isPresent();
    }

    private Tree container(Pointer pointer) {
        Tree container = root.at(pointer.parent()).orElseThrow();
        boolean list = pointer.last() instanceof Integer;
        if (list ? !container.value().isArray() : !container.value().isObject()) {
            String name =
                    pointer.parent().isRoot() ? "the file" : pointer.parent().toString();
            throw new SyntaxException(container.span().start(), name + " is not " + (list ? "a list" : "an object"));
        }
        return container;
    }

    /** Also adds the braces or the frontmatter fences, if the text has none yet. */
    private TextEdit insertion(Tree container, int position, String key, JsonNode value) {
        if (syntax == Syntax.JSON && root.span().start() == root.span().end()) {
            return TextEdit.insert(
                    text.length(),
                    BARE_OPENING + Json.compact(Json.object().set(key, value)).substring(1));
        }
        TextEdit edit = splicer(container).insert(container, position, key, value);
        if (syntax == Syntax.FRONTMATTER && FrontmatterReader.body(text).isEmpty()) {
            String fence = "---" + Lines.ending(text);
            return TextEdit.insert(text.startsWith("\uFEFF") ? 1 : 0, fence + edit.replacement() + fence);
        }
        return edit;
    }

    /** Widens the removal of the last entry to the braces or fences that {@link #insertion} added. */
    private TextEdit withEnclosure(TextEdit edit) {
        Span inside = root.span();
        if (syntax == Syntax.JSON) {
            return text.startsWith(BARE_OPENING, inside.start())
                            && splicer(root).wasEmpty(root)
                    ? TextEdit.replace(inside, "")
                    : edit;
        }
        boolean all = edit.start() == inside.start() && edit.end() == inside.end();
        return all ? TextEdit.delete(text.indexOf("---"), Lines.endOf(text, inside.end())) : edit;
    }

    private Splicer splicer(Tree container) {
        return container.block()
                ? new BlockSplicer(text, root)
                : new BracketSplicer(text, root, syntax == Syntax.JSON && text.contains("\n"));
    }

    private Document verified(TextEdit edit, Pointer container, Consumer<JsonNode> change) {
        JsonNode intended = root.value().deepCopy();
        JsonNode target = intended;
        for (Object step : container.steps()) {
            target = step instanceof Integer index ? target.get(index) : target.get(step.toString());
        }
        change.accept(target);
        var refusal = new SyntaxException(
                edit.start(),
                "this cannot be changed safely (is a key written twice, or is it a YAML alias?); edit the source");
        try {
            Document next = parse(syntax, edit.applyTo(text));
            if (next.root.value().equals(Json.parse(Json.compact(intended)))) {
                return next;
            }
        } catch (SyntaxException e) {
            refusal.addSuppressed(e);
        }
        throw refusal;
    }
}
