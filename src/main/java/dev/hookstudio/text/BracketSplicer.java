package dev.hookstudio.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits JSON and flow-style YAML. */
record BracketSplicer(String text, Tree root, boolean multiline) implements Splicer {
    private static final Pattern INDENTED = Pattern.compile("\\n([ \\t]+)\\S");

    @Override
    public TextEdit insert(Tree container, int position, String key, JsonNode value) {
        List<Tree.Child> entries = container.entries();
        String head = container.value().isObject() ? Json.compact(TextNode.valueOf(key)) + ": " : "";
        if (entries.isEmpty()) {
            return insertFirst(container, head, value);
        }
        Span neighbour = entries.get(Math.max(0, position - 1)).span();
        String indent = Lines.indentAt(text, neighbour.start());
        boolean ownLine = multiline && Lines.startOf(text, neighbour.start()) + indent.length() == neighbour.start();
        String separator = ownLine ? "," + Lines.ending(text) + indent : ", ";
        String entry = head + (ownLine ? laidOut(value, indent) : Json.compact(value));
        return position == 0
                ? TextEdit.insert(neighbour.start(), entry + separator)
                : TextEdit.insert(neighbour.end(), separator + entry);
    }

    /**
     * Removing a handler also removes the containers that become empty, but one that the user wrote must stay. To mark
     * it, the new entry touches the closing bracket and not the opening one, which no formatter would do. See {@link
     * #wasEmpty}.
     */
    private TextEdit insertFirst(Tree container, String head, JsonNode value) {
        int closing = container.span().end() - 1;
        boolean isRoot = container.span().equals(root.span());
        if (!multiline) {
            return TextEdit.insert(closing, (isRoot ? "" : " ") + head + Json.compact(value));
        }
        String indent = Lines.indentAt(text, container.span().start()) + unit();
        String entry = Lines.ending(text) + indent + head + laidOut(value, indent);
        return TextEdit.insert(closing, isRoot ? entry + Lines.ending(text) : entry);
    }

    @Override
    public boolean wasEmpty(Tree container) {
        Span entry = container.entries().get(0).span();
        return entry.start() > container.span().start() + 1
                && entry.end() == container.span().end() - 1;
    }

    @Override
    public TextEdit replace(Tree container, Tree.Child entry, JsonNode value) {
        Span old = entry.tree().span();
        boolean spread = multiline && old.of(text).contains("\n");
        return TextEdit.replace(old, spread ? laidOut(value, Lines.indentAt(text, old.start())) : Json.compact(value));
    }

    @Override
    public TextEdit remove(Tree container, Tree.Child entry) {
        List<Tree.Child> entries = container.entries();
        int position = entries.indexOf(entry);
        Span span = entry.span();
        if (position > 0) {
            return TextEdit.delete(entries.get(position - 1).span().end(), span.end());
        }
        if (entries.size() > 1) {
            return TextEdit.delete(span.start(), entries.get(1).span().start());
        }
        int inside = container.span().start() + 1;
        int lineBreak = Lines.startOf(text, span.start()) - Lines.ending(text).length();
        int start = lineBreak >= inside
                ? lineBreak
                : wasEmpty(container) && !container.span().equals(root.span()) ? span.start() - 1 : span.start();
        return TextEdit.delete(start, container.span().end() - 1);
    }

    private String laidOut(JsonNode value, String indent) {
        return Json.pretty(value, unit()).replace("\n", Lines.ending(text) + indent);
    }

    private String unit() {
        Matcher first = INDENTED.matcher(text);
        return first.find() ? first.group(1) : "  ";
    }
}
