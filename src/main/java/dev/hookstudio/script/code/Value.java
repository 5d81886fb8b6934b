package dev.hookstudio.script.code;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.DecisionWords;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The value of a Python or JavaScript expression, as far as it is known. */
sealed interface Value {

    int CHOICE_LIMIT = 8;

    /** A string with {@link TextGaps}; a single gap stands for a value of any type. */
    record Text(String text) implements Value {
        static final Value UNKNOWN = new Text(PartialText.GAP);
    }

    /** A number, a boolean or null. It keeps its origin, since a number may become the exit code. */
    record Constant(JsonNode value, FactCollector facts, Span span, ControlFlow.FlowSnapshot snapshot)
            implements Value {}

    /** The parsed event, or a field of it. */
    record EventField(String path) implements Value {}

    record Truth(Condition condition) implements Value {}

    /** Something that the code did not define, by its dotted name. */
    record Global(String name) implements Value {
        /** The result of a function that returns nothing, and the value of an unset variable. */
        static final Value NONE = new Global("undefined");
    }

    record Regex(String source) implements Value {}

    /** A line that was split at its spaces. */
    record SplitLine(String line) implements Value {}

    record Encoded(Value value) implements Value {}

    record Either(List<Value> choices) implements Value {}

    /** An object, a module or the variables of a function. */
    final class Table implements Value {
        final Map<String, Variables.Cell> members = new LinkedHashMap<>();
        final FactCollector facts;
        final Span span;
        final Reachability reach;
        final @Nullable Table outer;
        /** Whether it may have members that were not seen. */
        boolean open;

        Table(FactCollector facts, Span span, Reachability reach, @Nullable Table outer) {
            this.facts = facts;
            this.span = span;
            this.reach = reach;
            this.outer = outer;
        }

        Optional<Value> get(String name) {
            return Optional.ofNullable(members.get(name)).map(Variables.Cell::value);
        }
    }

    /** A list. */
    final class Items implements Value {
        final List<Value> items;
        /** Whether it has been changed since it was written. */
        boolean open;

        Items(List<Value> items) {
            this.items = new ArrayList<>(items);
        }
    }

    /** A function of the script, or a callback that the walk supplies. */
    non-sealed interface Callable extends Value {
        Value call(List<Value> arguments, Map<String, Value> named);

        default Value call(Value... arguments) {
            return call(List.of(arguments), Map.of());
        }
    }

    default List<Value> choices() {
        return List.of(this);
    }

    /** As it would be printed. */
    default String text() {
        if (this instanceof EventField field) {
            return field.path().isEmpty() ? TextGaps.DERIVED : TextGaps.of(field.path());
        }
        if (this instanceof Truth truth) {
            return truth.condition().ifTrue() == Reachability.ON_INPUT ? TextGaps.DERIVED : PartialText.GAP;
        }
        if (this instanceof Encoded encoded) {
            // A path comes out in quotes.
            return encoded.value() instanceof EventField field && !TextGaps.isPath(field.text())
                    ? TextGaps.of(field.path())
                    : PartialText.GAP;
        }
        if (this instanceof Either) {
            return DecisionWords.anyOf(
                            choices().stream().filter(one -> !isBlank(one)).map(Value::text))
                    .orElseGet(() -> derived(choices()).text());
        }
        return this instanceof SplitLine split ? TextGaps.head(split.line()) : PartialText.GAP;
    }

    static Value derived(Collection<Value> values) {
        return values.stream().anyMatch(value -> TextGaps.hasInput(value.text()))
                ? new Text(TextGaps.DERIVED)
                : Text.UNKNOWN;
    }

    /** A value that may be either. If one is the event and the other an empty fallback, the result is the event. */
    static Value either(Value one, Value other) {
        List<Value> all = Stream.concat(one.choices().stream(), other.choices().stream())
                .distinct()
                .toList();
        List<Value> filled = all.stream().filter(value -> !isBlank(value)).toList();
        if (filled.size() == 1
                && (filled.get(0) instanceof EventField || filled.get(0).equals(new Text(TextGaps.EVENT)))) {
            return filled.get(0);
        }
        if (filled.stream().allMatch(EventField.class::isInstance)) {
            Optional<String> main = TextGaps.mainOf(filled.stream().map(field -> ((EventField) field).path()));
            if (main.isPresent()) {
                return new EventField(main.get());
            }
        }
        return all.size() == 1 ? one : all.size() > CHOICE_LIMIT ? derived(all) : new Either(all);
    }

    static boolean isBlank(Value value) {
        return value.equals(Global.NONE)
                || (value instanceof Text text
                        && (text.text().isEmpty() || text.text().equals("{}")))
                || (value instanceof Constant constant && !constant.value().asBoolean())
                || (value instanceof Table table && table.members.isEmpty() && !table.open);
    }
}
