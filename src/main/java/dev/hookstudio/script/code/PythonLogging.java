package dev.hookstudio.script.code;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.flow.ControlFlow;
import java.util.Optional;

/** Python's {@code logging}, which writes warnings and errors to stderr until it is set up otherwise. */
final class PythonLogging {
    private final ControlFlow flow;
    private boolean redirected;

    PythonLogging(ControlFlow flow) {
        this.flow = flow;
    }

    /** Empty if it is unknown what the call does. Every logger is taken for the module itself. */
    Optional<Value> call(String function, CallSite site) {
        if (function.equals("basicConfig")) {
            redirected |= site.named().containsKey("filename")
                    || site.named().containsKey("handlers")
                    || PrintsAndExits.descriptor(site.named().getOrDefault("stream", new Value.Global("sys.stderr")))
                            != 2;
        } else if (isOneOf(function, "warning error critical exception") && !redirected) {
            flow.printing().print(2, site.argument(0).text(), site.facts(), site.span());
        } else if (!isOneOf(function, "getLogger setLevel")) {
            redirected |= !isOneOf(function, "debug info");
            return Optional.empty();
        }
        return Optional.of(new Value.Global("logging"));
    }
}
