package dev.hookstudio.ui.layers.parts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.model.Field;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What is typed into one field of a handler. Only valid values reach the file, and the text stays as typed either way. */
public final class FormField {
    public final Field field;
    public final StringProperty text = new SimpleStringProperty("");
    /** Why the text is not in the file; empty if it is. */
    public final StringProperty problem = new SimpleStringProperty("");

    private final Predicate<JsonNode> write;
    private JsonNode inFile = MissingNode.getInstance();

    public FormField(Field field, Predicate<JsonNode> write) {
        this.field = field;
        this.write = write;
    }

    public void typed(String now) {
        text.set(now);
        Optional<JsonNode> value = parse(now);
        problem.set(
                value.isEmpty()
                        ? "Not applied: it must be " + field.expected() + "."
                        : write.test(value.get()) ? "" : "Not applied: the file cannot be changed here.");
    }

    /** Replaces the text only if the file's value has changed to something other than what was typed. */
    public void show(JsonNode value) {
        if (!value.equals(inFile) && !parse(text.get()).equals(Optional.of(value))) {
            text.set(Json.text(value));
            problem.set("");
        }
        inFile = value;
    }

    private Optional<JsonNode> parse(String typed) {
        try {
            JsonNode value = typed.isEmpty() && !field.required()
                    ? MissingNode.getInstance()
                    : field.kind() == Field.JsonType.TEXT ? TextNode.valueOf(typed) : Json.parse(typed);
            return Optional.of(value)
                    .filter(parsed -> field.problemIn(Json.object().set(field.name(), parsed))
                            .isEmpty());
        } catch (SyntaxException unfinished) {
            return Optional.empty();
        }
    }
}
