package dev.hookstudio.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A three-way merge of a text. It gives no result if the changes conflict. */
public final class Merge {
    private Merge() {}

    public static Optional<String> of(Path file, String base, String mine, String theirs) {
        Optional<String> byLine = lines(base, mine, theirs);
        Document.Syntax syntax = Document.Syntax.of(file);
        if (syntax == Document.Syntax.JSON && !file.toString().endsWith(".json")) {
            return byLine;
        }
        List<Document> sides = Stream.of(base, mine, theirs)
                .flatMap(text -> parsed(syntax, text).stream())
                .toList();
        if (sides.size() < 3) {
            return byLine;
        }
        // Handlers look alike, so a line merge can edit the wrong one. Accept it only if the value merge agrees.
        return ValueMerge.of(
                        sides.get(0).root().value(),
                        sides.get(1).root().value(),
                        sides.get(2).root().value())
                .flatMap(wanted -> byLine.filter(text -> parsed(syntax, text)
                                .filter(merged -> merged.root().value().equals(wanted))
                                .isPresent())
                        .or(() -> spliced(sides.get(0), sides.get(1), sides.get(2), wanted)));
    }

    /**
     * Writes the merged values into their text. Fails if mine also changed text outside the values, which would be
     * lost.
     */
    private static Optional<String> spliced(Document base, Document mine, Document theirs, JsonNode wanted) {
        try {
            return textOutsideValues(base).equals(textOutsideValues(mine))
                    ? Optional.of(patched(theirs, Pointer.ROOT, wanted).text())
                    : Optional.empty();
        } catch (SyntaxException unsafe) {
            return Optional.empty();
        }
    }

    /** What a Markdown file holds besides its values: other keys, comments and its body. */
    private static List<String> textOutsideValues(Document document) {
        if (!document.root().block()) {
            return List.of();
        }
        var rest = new StringBuilder(document.text());
        List<String> comments = new ArrayList<>();
        for (int i = document.root().entries().size() - 1; i >= 0; i--) {
            Span span = document.root().entries().get(i).span();
            span.of(document.text()).lines().filter(line -> line.contains("#")).forEach(comments::add);
            rest.delete(span.start(), span.end());
        }
        return Stream.concat(comments.stream(), rest.toString().lines().filter(line -> !line.isBlank()))
                .toList();
    }

    private static Document patched(Document start, Pointer at, JsonNode wanted) {
        Document document = start;
        JsonNode now = document.valueAt(at);
        if (now.equals(wanted)) {
            return document;
        }
        if (now.isObject() && wanted.isObject()) {
            for (String key : ValueMerge.keys(wanted, now)) {
                document = wanted.has(key)
                        ? patched(document, at.then(key), wanted.path(key))
                        : document.remove(at.then(key));
            }
            return document;
        }
        if (at.isRoot()) {
            throw new SyntaxException(0, "the file is not an object");
        }
        if (!now.isArray() || !wanted.isArray()) {
            return document.set(at, wanted);
        }
        int[] newIndexes = ValueMerge.newIndexes(now, wanted);
        for (int i = newIndexes.length - 1; i >= 0; i--) {
            document = newIndexes[i] < 0 ? document.remove(at.then(i)) : document;
        }
        Set<Integer> kept = IntStream.of(newIndexes).boxed().collect(Collectors.toSet());
        for (int i = 0; i < wanted.size(); i++) {
            document = kept.contains(i)
                    ? patched(document, at.then(i), wanted.path(i))
                    : document.insert(at.then(i), wanted.path(i));
        }
        return document;
    }

    private static Optional<String> lines(String base, String mine, String theirs) {
        if (Diffs.tooFarApart(base, mine) || Diffs.tooFarApart(base, theirs)) {
            return Optional.empty();
        }
        List<String> lines = split(base);
        List<AbstractDelta<String>> changes = Stream.of(mine, theirs)
                .flatMap(text -> DiffUtils.diff(lines, split(text)).getDeltas().stream())
                .sorted(Comparator.<AbstractDelta<String>>comparingInt(
                                change -> change.getSource().getPosition())
                        .thenComparingInt(change -> change.getSource().size()))
                .toList();
        var merged = new StringBuilder();
        int done = 0;
        AbstractDelta<String> previous = null;
        for (AbstractDelta<String> change : changes) {
            if (previous != null && previous.getSource().equals(change.getSource())) {
                if (previous.getTarget().getLines().equals(change.getTarget().getLines())) {
                    continue;
                }
                return Optional.empty();
            }
            if (change.getSource().getPosition() < done) {
                return Optional.empty();
            }
            lines.subList(done, change.getSource().getPosition()).forEach(merged::append);
            change.getTarget().getLines().forEach(merged::append);
            done = change.getSource().last() + 1;
            previous = change;
        }
        lines.subList(done, lines.size()).forEach(merged::append);
        return Optional.of(merged.toString());
    }

    /** Lines with their ends. */
    private static List<String> split(String text) {
        return List.of(text.split("(?<=\\n)", -1));
    }

    private static Optional<Document> parsed(Document.Syntax syntax, String text) {
        try {
            return Optional.of(Document.parse(syntax, text));
        } catch (SyntaxException halfTyped) {
            return Optional.empty();
        }
    }
}
