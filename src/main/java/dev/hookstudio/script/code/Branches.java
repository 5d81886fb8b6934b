package dev.hookstudio.script.code;

import dev.hookstudio.script.code.Value.Text;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Walks the branches, loops and function bodies of Python and JavaScript, and merges the values that they leave. */
final class Branches {
    private static final int UNROLL_LIMIT = 40;

    private final ControlFlow flow;
    private final Variables variables;
    private List<Value> returned = new ArrayList<>();

    Branches(ControlFlow flow, Variables variables) {
        this.flow = flow;
        this.variables = variables;
    }

    Value fork(Condition condition, Supplier<Value> then, Supplier<Value> otherwise) {
        if (condition.known() != null) {
            return (condition.is(true) ? then : otherwise).get();
        }
        List<Value> results = new ArrayList<>();
        List<Map<Variables.Cell, Value>> assigned = new ArrayList<>();
        Function<Supplier<Value>, Runnable> branch = code -> () -> {
            int returns = returned.size();
            Map<Variables.Cell, Value> own = variables.runIsolated(() -> results.add(code.get()));
            if (flow.live() || returned.size() > returns) {
                assigned.add(own);
            }
        };
        flow.fork(condition, branch.apply(then), branch.apply(otherwise));
        variables.merge(assigned);
        return Value.either(results.get(0), results.get(1));
    }

    /** Walks an error handler. Its assignments are only fallbacks, so they are discarded. */
    void rescue(Runnable code) {
        flow.fork(Condition.PRESENCE.negated(), () -> variables.runIsolated(code), () -> {});
    }

    /** Walks a loop. It is unrolled if the items are known. */
    Value each(Value over, FactCollector facts, Span span, UnaryOperator<Value> body) {
        if (StandardInput.is(over)) {
            flow.call(() -> {
                var unused = body.apply(new Text(flow.streamUses().drain(facts, span)));
            });
            return Text.UNKNOWN;
        }
        List<Value> items = new ArrayList<>();
        if (over instanceof Value.Items list && list.items.size() <= UNROLL_LIMIT) {
            items.addAll(list.items);
        }
        if (items.isEmpty() || (over instanceof Value.Items list && list.open)) {
            items.add(Value.derived(List.of(over)));
        }
        List<Value> results = new ArrayList<>();
        for (Value item : items) {
            results.add(fork(Condition.CHECK, () -> body.apply(item), () -> Value.Global.NONE));
        }
        // As in [re.compile(p) for p in patterns].
        List<Value> patterns = results.stream()
                .flatMap(one -> one.choices().stream())
                .filter(Value.Regex.class::isInstance)
                .toList();
        return patterns.size() == items.size() ? new Value.Items(patterns) : Value.derived(results);
    }

    /** Walks a function's body, and gives what it may return. */
    Value call(Runnable body) {
        List<Value> callers = returned;
        List<Value> own = new ArrayList<>();
        returned = own;
        flow.call(() -> {
            body.run();
            if (flow.live()) {
                own.add(Value.Global.NONE);
            }
        });
        returned = callers;
        return own.stream().reduce(Value::either).orElse(Text.UNKNOWN);
    }

    void leave(Value result) {
        if (flow.live()) {
            returned.add(result);
        }
        flow.leave();
    }
}
