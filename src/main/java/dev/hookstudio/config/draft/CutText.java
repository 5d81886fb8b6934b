package dev.hookstudio.config.draft;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.TextEdit;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The text that a change took out of a file, so that it can be put back as it was written.
 *
 * @param before how many characters came before it
 * @param after how many came after it
 * @param left what the change put in its place, such as {@code []}
 */
record CutText(int before, int after, String text, String left) {
    static CutText between(String whole, String rest) {
        int most = Math.min(whole.length(), rest.length());
        int before = 0;
        while (before < most && whole.codePointAt(before) == rest.codePointAt(before)) {
            before += Character.charCount(whole.codePointAt(before));
        }
        int after = 0;
        while (before + after < most
                && whole.codePointBefore(whole.length() - after) == rest.codePointBefore(rest.length() - after)) {
            after += Character.charCount(whole.codePointBefore(whole.length() - after));
        }
        return new CutText(
                before,
                after,
                whole.substring(before, whole.length() - after),
                rest.substring(before, rest.length() - after));
    }

    static CutText of(JsonNode json) {
        return new CutText(
                json.path("before").asInt(),
                json.path("after").asInt(),
                json.path("text").asText(),
                json.path("left").asText());
    }

    /** Reinserts the text if that gives the intended value. Counts from both ends, in case the file was edited. */
    Optional<Document> putBack(Document.Syntax syntax, String rest, JsonNode intended) {
        return Stream.of(before, rest.length() - after - left.length())
                .filter(at -> rest.startsWith(left, at))
                .flatMap(at -> parsed(syntax, new TextEdit(at, at + left.length(), text).applyTo(rest)).stream())
                .filter(document -> document.root().value().equals(intended))
                .findFirst();
    }

    private static Optional<Document> parsed(Document.Syntax syntax, String text) {
        try {
            return Optional.of(Document.parse(syntax, text));
        } catch (SyntaxException misplaced) {
            return Optional.empty();
        }
    }
}
