package dev.hookstudio.text;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Edits block-style YAML. It works in whole lines, so that comments stay where they are. */
record BlockSplicer(String text, Tree root) implements Splicer {
    private static final Pattern BARE = Pattern.compile("[A-Za-z_./][\\w./|*()-]*+( [\\w./|*()-]++)*+");

    @Override
    public TextEdit insert(Tree container, int position, String key, JsonNode value) {
        List<Tree.Child> entries = container.entries();
        boolean isRoot = container.span().equals(root.span());
        String indent = isRoot ? "" : indentOf(container, entries.get(0));
        String entry = container.value().isObject() ? member(key, value, indent) : item(value, indent);
        if (!isRoot && position == 0) {
            return TextEdit.insert(start(container, entries.get(0)), withLineEndings(entry + "\n" + indent));
        }
        int at = isRoot
                ? container.span().end()
                : Lines.endOf(text, entries.get(position - 1).span().end());
        return TextEdit.insert(at, withLineEndings(indent + entry + "\n"));
    }

    @Override
    public TextEdit replace(Tree container, Tree.Child entry, JsonNode value) {
        Span old = entry.tree().span();
        if (isInline(value) && !entry.tree().block() && old.start() < old.end()) {
            return TextEdit.replace(old, inline(value));
        }
        String indent = indentOf(container, entry);
        String written = container.value().isObject() ? member(entry.name(), value, indent) : item(value, indent);
        return new TextEdit(start(container, entry), old.end(), withLineEndings(written));
    }

    @Override
    public TextEdit remove(Tree container, Tree.Child entry) {
        int start = start(container, entry);
        int lineStart = Lines.startOf(text, start);
        if (text.substring(lineStart, start).isBlank()) {
            return TextEdit.delete(lineStart, Lines.endOf(text, entry.span().end()));
        }
        // The entry shares its line with a dash, which the next entry inherits.
        return TextEdit.delete(start, start(container, container.entries().get(1)));
    }

    @Override
    public boolean wasEmpty(Tree container) {
        return false;
    }

    private int start(Tree container, Tree.Child entry) {
        int start = entry.span().start();
        if (container.value().isObject()) {
            return start;
        }
        // Between a dash and its item there may be line breaks and comments.
        for (int end = start; ; end = Lines.startOf(text, end) - 1) {
            int lineStart = Lines.startOf(text, end);
            String line = text.substring(lineStart, end).replaceFirst("#.*", "").stripTrailing();
            if (line.endsWith("-") || lineStart == 0) {
                return lineStart + Math.max(0, line.length() - 1);
            }
        }
    }

    private String indentOf(Tree container, Tree.Child entry) {
        int start = start(container, entry);
        return " ".repeat(start - Lines.startOf(text, start));
    }

    private String withLineEndings(String lines) {
        return lines.replace("\n", Lines.ending(text));
    }

    private static String member(String key, JsonNode value, String indent) {
        String head = inline(TextNode.valueOf(key));
        return isInline(value)
                ? head + ": " + inline(value)
                : head + ":\n" + indent + "  " + block(value, indent + "  ");
    }

    private static String item(JsonNode value, String indent) {
        return "- " + (isInline(value) ? inline(value) : block(value, indent + "  "));
    }

    private static String block(JsonNode value, String indent) {
        Stream<String> entries = value.isObject()
                ? value.propertyStream().map(entry -> member(entry.getKey(), entry.getValue(), indent))
                : value.valueStream().map(item -> item(item, indent));
        return entries.collect(joining("\n" + indent));
    }

    private static boolean isInline(JsonNode value) {
        return value.isEmpty();
    }

    private static String inline(JsonNode value) {
        String word = value.asText();
        boolean bare = value.isTextual()
                && BARE.matcher(word).matches()
                && FrontmatterReader.plain(word).isTextual()
                && !word.matches("(?i)y|n|yes|no|on|off|\\.inf|\\.nan");
        return bare ? word : Json.compact(value);
    }
}
