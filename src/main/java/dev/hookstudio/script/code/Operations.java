package dev.hookstudio.script.code;

import static dev.hookstudio.script.flow.PartialText.GAP;
import static dev.hookstudio.text.Words.isOneOf;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.code.Value.Table;
import dev.hookstudio.script.code.Value.Text;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.DecisionWords;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.OutputParser;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ScriptInvocation;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the operators of Python and JavaScript do with {@link Value}s. */
final class Operations {

    /** Stands for a slice such as {@code [:2]}. */
    static final String FIRST_ITEMS = GAP + ":";

    /** The lists of arguments, each with the index of the script's first own one. */
    private static final Map<String, Integer> FIRST_ARGUMENT =
            Map.of("sys.argv", 1, "process.argv", 2, "Bun.argv", 2, "process.argv.slice", 0, "Deno.args", 0);

    private final ControlFlow flow;
    private final Variables variables;
    private final ScriptInvocation launch;

    private final Set<String> written = new HashSet<>();
    private @Nullable Span choice;

    Operations(ControlFlow flow, Variables variables, ScriptInvocation launch) {
        this.flow = flow;
        this.variables = variables;
        this.launch = launch;
    }

    /** Whether the code has changed the tool's input or the prompt in its copy of the event. */
    boolean changedEvent() {
        return written.stream().anyMatch(path -> path.startsWith("tool_input") || path.equals("prompt"));
    }

    /** Evaluates an expression such as {@code a or b}, in which the fields that are read are alternatives. */
    Value asAlternatives(@Nullable Span span, Supplier<Value> work) {
        Span outer = choice;
        choice = outer == null ? span : outer;
        Value value = work.get();
        choice = outer;
        return value;
    }

    Value member(Value of, Value key, FactCollector facts, Span span) {
        String name = key.text();
        if (of instanceof Value.Either) {
            return of.choices().stream()
                    .map(one -> member(one, key, facts, span))
                    .reduce(Value::either)
                    .orElseThrow();
        }
        if (key instanceof Value.Constant index && index.value().isInt()) {
            return item(of, index.value().asInt());
        }
        if (name.equals(FIRST_ITEMS) && TextGaps.headOf(of.text()).isPresent()) {
            return of;
        }
        if (name.equals("parts") && TextGaps.isPath(of.text())) {
            return new Text(TextGaps.head(of.text()));
        }
        if (of instanceof Table table) {
            String withKnownValues = flow.valueUses().withKnownValues(name);
            return withKnownValues.contains(GAP)
                    ? anyOf(table, key)
                    : table.get(withKnownValues).orElse(table.open ? StandardLibrary.UNREAD : Text.UNKNOWN);
        }
        if (name.contains(GAP)) {
            return of instanceof Value.Global ? StandardLibrary.UNREAD : Value.derived(List.of(of, key));
        }
        if (of instanceof Value.EventField field
                && !isOneOf(name, "length constructor")
                && field.path().length() < 100) {
            String path = field.path().isEmpty() ? name : field.path() + "." + name;
            if (written.contains(path)) {
                return new Text(TextGaps.DERIVED);
            }
            Span among = facts.place().apply(requireNonNullElse(choice, span));
            flow.note(facts, span, at -> new ScriptFact.ReadsField(path, among, at));
            return new Value.EventField(path);
        }
        return of instanceof Value.Global global
                ? new Value.Global(PartialText.bounded(global.name() + "." + name))
                : Value.derived(List.of(of));
    }

    /**
     * A lookup with an unknown key. In a table of functions it may give any of them, so the result counts as unread
     * code.
     */
    private static Value anyOf(Table table, Value key) {
        boolean functions = table.members.keySet().stream()
                .anyMatch(name -> table.get(name).orElse(Value.Global.NONE) instanceof Value.Callable);
        return functions ? StandardLibrary.UNREAD : Value.derived(List.of(key));
    }

    Value item(Value of, int index) {
        int first =
                of instanceof Value.Global global ? FIRST_ARGUMENT.getOrDefault(global.name(), index + 1) : index + 1;
        if (first <= index) {
            return argument(index - first + 1);
        }
        if (index == 0 && TextGaps.headOf(of.text()).isPresent()) {
            return of;
        }
        return of instanceof Value.Items list && !list.open && index < list.items.size()
                ? list.items.get(index)
                : Value.derived(List.of(of));
    }

    /** Counts from 1. */
    Value argument(int number) {
        return new Text(launch.argument(number));
    }

    void put(Value owner, Value key, Value value) {
        for (Value one : owner.choices()) {
            if (one instanceof Table table && key.text().contains(GAP)) {
                table.open = true;
            } else if (one instanceof Table table) {
                variables.set(table, key.text(), value);
            } else if (one instanceof Value.EventField field) {
                written.add(field.path().isEmpty() ? key.text() : field.path() + "." + key.text());
            }
        }
    }

    static Value joined(List<Value> parts) {
        List<Value> filled =
                parts.stream().filter(part -> !part.text().isBlank()).toList();
        if (filled.size() == 1
                && (filled.get(0) instanceof Value.Encoded
                        || filled.get(0).text().equals(TextGaps.EVENT))) {
            return filled.get(0);
        }
        return new Text(PartialText.bounded(parts.stream().map(Value::text).collect(joining())));
    }

    static Condition truth(Value value) {
        if (value instanceof Value.Truth truth) {
            return truth.condition();
        }
        if (value instanceof Value.Constant constant) {
            return Condition.of(constant.value().asBoolean());
        }
        if (value instanceof Text text && !text.text().contains(GAP)) {
            return Condition.of(!text.text().isEmpty());
        }
        return value instanceof Value.EventField || value.text().equals(TextGaps.EVENT)
                ? Condition.PRESENCE
                : Condition.about(value.text());
    }

    Condition equal(Value left, Value right, FactCollector facts, Span span) {
        if (left instanceof Table || right instanceof Table) {
            // This is {@code require.main === module}.
            return right instanceof Table table && table.get("exports").isPresent()
                    ? Condition.of(left.equals(right))
                    : Condition.CHECK;
        }
        if (right instanceof Value.Constant constant && constant.value().isNull()) {
            if (left instanceof Value.Constant known) {
                return Condition.of(known.value().isNull());
            }
            return left instanceof Text text && !text.text().contains(GAP)
                    ? Condition.of(false)
                    : Condition.PRESENCE.negated();
        }
        if (right instanceof Value.Items words
                && !words.items.isEmpty()
                && TextGaps.headOf(left.text()).isPresent()) {
            return equal(left, words.items.get(0), facts, span);
        }
        return flow.valueUses().equal(left.text(), right.text(), facts, span);
    }

    Condition contains(Value whole, Value part, FactCollector facts, Span span) {
        if (whole instanceof Value.Items list && !list.open && !list.items.isEmpty()) {
            return list.items.stream()
                    .map(item -> equal(part, item, facts, span))
                    .reduce(Condition::or)
                    .orElseThrow();
        }
        return flow.valueUses().contains(whole.text(), part.text(), facts, span);
    }

    static Output.PrintedObject reply(Table table, String decision) {
        Set<Table> seen = new HashSet<>();
        ObjectNode value = object(table, decision, seen);
        return new Output.PrintedObject(value, seen.stream().anyMatch(one -> one.open));
    }

    private static ObjectNode object(Table table, String decision, Set<Table> seen) {
        seen.add(table);
        ObjectNode object = Json.object();
        table.members
                .keySet()
                .forEach(name -> table.get(name)
                        .filter(value -> !value.equals(Value.Global.NONE))
                        .ifPresent(value -> object.set(name, json(value, decision, seen))));
        return object;
    }

    private static JsonNode json(Value value, String decision, Set<Table> seen) {
        if (value instanceof Table table && !seen.contains(table) && seen.size() < 20) {
            return object(table, decision, seen);
        }
        if (value instanceof Value.Constant constant) {
            return constant.value();
        }
        String text = DecisionWords.filledIn(value.text(), decision);
        return value instanceof Value.Items
                ? Json.array()
                : text.contains(GAP) ? OutputParser.COMPUTED : TextNode.valueOf(text);
    }
}
