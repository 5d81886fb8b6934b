package dev.hookstudio.script.code;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.code.Value.Text;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.TextGaps;
import java.util.List;

/** The ways in which Python and JavaScript read and parse stdin. */
record StandardInput(Branches branches, ControlFlow flow, boolean python) {
    private static final String NAMES =
            "sys.stdin sys.stdin.buffer process.stdin Bun.stdin Deno.stdin Deno.stdin.readable";

    static boolean is(Value value) {
        return value instanceof Value.Global global && isOneOf(global.name(), NAMES);
    }

    Value method(Value stream, String name, CallSite site) {
        if (isOneOf(name, "isatty setEncoding resume reconfigure fileno pause close stream")) {
            return name.equals("isatty") ? new Value.Truth(Condition.of(false)) : stream;
        }
        boolean toEnd = site.arguments().isEmpty() && (python || isOneOf(name, "text json"));
        Value input = toEnd ? drain(site) : read(site);
        if (site.argument(1) instanceof Value.Callable listener) {
            if (site.argument(0).text().equals("error")) {
                branches.rescue(() -> listener.call(Text.UNKNOWN));
            } else {
                listener.call(input);
            }
            return stream;
        }
        return name.equals("json")
                ? parsed(input, site)
                : name.equals("readlines") ? Value.derived(List.of(input)) : input;
    }

    Value drain(CallSite site) {
        return new Text(flow.streamUses().drain(site.facts(), site.span()));
    }

    Value read(CallSite site) {
        return new Text(flow.streamUses().read(site.facts(), site.span()));
    }

    Value parsed(Value text, CallSite site) {
        flow.valueUses().uses(text.text(), site.facts(), site.span());
        return text.text().equals(TextGaps.EVENT) ? new Value.EventField("") : Value.derived(List.of(text));
    }
}
