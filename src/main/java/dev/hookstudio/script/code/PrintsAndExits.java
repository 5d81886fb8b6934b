package dev.hookstudio.script.code;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.script.Output;
import dev.hookstudio.script.code.Value.Global;
import dev.hookstudio.script.code.Value.Table;
import dev.hookstudio.script.code.Value.Text;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.text.Span;
import java.util.List;
import java.util.function.Function;

/** Notes what Python or JavaScript prints, and the codes with which it exits. */
record PrintsAndExits(ControlFlow flow, Operations operations, boolean python) {
    static int descriptor(Value stream) {
        String name = stream instanceof Global global ? global.name() : "";
        return name.endsWith(".stdout") ? 1 : name.endsWith(".stderr") ? 2 : 0;
    }

    void print(int descriptor, List<Value> values, CallSite site) {
        if (descriptor == 0) {
            return;
        }
        if (values.size() != 1) {
            flow.printing()
                    .print(
                            descriptor,
                            values.stream().map(Value::text).collect(joining(" ")),
                            site.facts(),
                            site.span());
            return;
        }
        for (Value value : values.get(0).choices()) {
            for (Value content :
                    value instanceof Value.Encoded encoded ? encoded.value().choices() : List.of(value)) {
                if (content instanceof Table table) {
                    Function<String, Output> output = decision -> value instanceof Value.Encoded
                            ? Operations.reply(table, decision)
                            : new Output.NotJson(String.join(" ", table.members.keySet()));
                    flow.printing().print(descriptor, output, table.reach, table.facts, table.span);
                } else if (content.equals(new Value.EventField("")) && value instanceof Value.Encoded) {
                    String event = operations.changedEvent() ? TextGaps.CHANGED_EVENT : TextGaps.EVENT;
                    flow.printing().print(descriptor, event, site.facts(), site.span());
                } else {
                    flow.printing().print(descriptor, value.text(), site.facts(), site.span());
                }
            }
        }
    }

    void exit(Value code, CallSite site) {
        if (code instanceof Value.Constant constant && constant.value().isInt()) {
            Span digits = constant.span().equals(site.first()) ? site.first() : null;
            flow.exit(constant.value().asInt(), digits, site.facts(), site.span());
        } else if (python
                && code instanceof Text text
                && !TextGaps.plain(text.text()).replace(PartialText.GAP, "").isEmpty()) {
            // Python prints a message that it is given, and exits 1.
            flow.printing().print(2, text.text(), site.facts(), site.span());
            flow.exit(1, null, site.facts(), site.span());
        } else {
            mayExit(code, site.facts(), site.span());
            flow.end();
        }
    }

    /** Records the possible exit codes. If there are several, each is reported where it was assigned. */
    void mayExit(Value code, FactCollector facts, Span span) {
        for (Value one : code.choices()) {
            if (one instanceof Value.Constant constant && constant.value().isInt()) {
                boolean alone = code.equals(one);
                flow.mayExit(
                        constant.value().asInt(),
                        constant.span(),
                        alone ? flow.snapshot() : constant.snapshot(),
                        constant.facts(),
                        alone && constant.facts().equals(facts) ? span : constant.span());
            } else if (!one.equals(Global.NONE)) {
                flow.mayExitWithAnyCode(facts, span);
            }
        }
    }
}
