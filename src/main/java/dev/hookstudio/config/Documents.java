package dev.hookstudio.config;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.Field;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Tree;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** Parsing and editing, with errors that name the file and the line. */
public final class Documents {
    private Documents() {}

    public static Document parse(Path file, String text) {
        try {
            return Document.parse(Document.Syntax.of(file), text);
        } catch (SyntaxException e) {
            throw e.in(file, text);
        }
    }

    /** Applies a change and returns the new text. Throws if the text does not parse. */
    public static String edit(Path file, String text, UnaryOperator<Document> change) {
        Document document = parse(file, text);
        try {
            return change.apply(document).text();
        } catch (SyntaxException e) {
            throw e.in(file, text);
        }
    }

    /** Parses one of the studio's own files. A newer format is refused, since rewriting it could lose data. */
    public static Document versioned(Path file, String text, int version) {
        Document document = parse(file, text);
        JsonNode found = document.root().value().path("version");
        if (!found.isInt() || found.asInt() < 1 || found.asInt() > version) {
            Tree place = document.root().child("version").orElse(document.root());
            String problem = found.asInt() > version
                    ? "version " + found + " comes from a later release of Hook Studio"
                    : "\"version\" must be " + version;
            throw new SyntaxException(place.span().start(), problem).in(file, text);
        }
        return document;
    }

    /** Refuses an object with an unknown field, or with a field of the wrong type. */
    public static void checkFields(Tree owner, List<Field> fields) {
        List<String> names = fields.stream().map(Field::name).toList();
        for (Tree.Child entry : owner.entries()) {
            if (!names.contains(entry.name())) {
                throw new SyntaxException(
                        entry.head().start(),
                        "there is no field \"" + entry.name() + '"'
                                + Words.nearest(entry.name(), names)
                                        .map(name -> "; did you mean \"" + name + "\"?")
                                        .orElse(""));
            }
        }
        fields.forEach(field -> field.problemIn(owner.value()).ifPresent(problem -> {
            throw new SyntaxException(
                    owner.child(field.name()).orElse(owner).span().start(), problem);
        }));
    }

    /** The initial text of one of the studio's own files. */
    public static String blank(int version) {
        return "{\n  \"version\": " + version + "\n}\n";
    }
}
