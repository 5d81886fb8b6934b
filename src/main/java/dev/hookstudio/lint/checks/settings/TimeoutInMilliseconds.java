package dev.hookstudio.lint.checks.settings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.text.Words;

@Check.Info(
        id = "timeout-in-milliseconds",
        severity = Severity.WARNING,
        title = "The timeout looks like milliseconds",
        explanation = "`timeout` counts seconds. With 5000, a handler that hangs holds Claude up for 83 minutes.")
public final class TimeoutInMilliseconds implements Check {
    private static final int HOUR = 3600;

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        JsonNode timeout = hook.handler().fields().path("timeout");
        double value = timeout.doubleValue();
        // 1200, 1800 and 3600 are likely whole minutes.
        boolean wholeHours = value % HOUR == 0 && value % 1000 != 0;
        if ((value > HOUR && !wholeHours) || (value >= 1000 && value % 500 == 0)) {
            int seconds = (int) Math.ceil(value / 1000);
            context.report(
                            hook.at("timeout"),
                            "A handler that hangs is left running for " + Words.count(Math.round(value / 60), "minute")
                                    + ": \"timeout\" counts seconds, not milliseconds.")
                    .edit(
                            "Change it to " + seconds,
                            "After " + Words.count(seconds, "second") + " the handler is killed, and decides nothing.",
                            value > HOUR && value % 1000 == 0 && seconds < 1000,
                            hook.set("timeout", IntNode.valueOf(seconds)));
        }
    }
}
