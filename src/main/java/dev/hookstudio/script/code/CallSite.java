package dev.hookstudio.script.code;

import dev.hookstudio.script.code.Value.Global;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.text.Span;
import java.util.List;
import java.util.Map;

/** A call, with the span of its first argument. */
record CallSite(List<Value> arguments, Map<String, Value> named, FactCollector facts, Span span, Span first) {
    Value argument(int index) {
        return index < arguments.size() ? arguments.get(index) : Global.NONE;
    }
}
