package dev.hookstudio.script.flow;

import dev.hookstudio.text.Span;
import java.util.Collection;
import java.util.List;

/**
 * A string that is only partly known. Each unknown part is a {@link #GAP}.
 *
 * @param span the code that produces it
 */
public record PartialText(String text, Span span) {
    /** Safe as a marker, because texts with a NUL are never parsed. */
    public static final String GAP = "\0";

    public static PartialText unknown(Span span) {
        return new PartialText(GAP, span);
    }

    public static List<String> texts(Collection<PartialText> words) {
        return words.stream().map(PartialText::text).toList();
    }

    /** Keeps a text that doubles at each step from growing without end. */
    public static String bounded(String text) {
        return text.length() > 4096 ? GAP : text;
    }

    public static String parent(String path) {
        String trimmed = path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
        int slash = trimmed.lastIndexOf('/');
        return path.contains(GAP) ? GAP : slash < 0 ? "." : trimmed.substring(0, Math.max(1, slash));
    }

    /** Joins paths like {@code os.path.join}: an absolute part discards what came before. */
    public static String joined(List<String> parts) {
        return parts.stream()
                .reduce((left, right) -> right.startsWith("/") ? right : bounded(left + "/" + right))
                .orElse(GAP);
    }
}
