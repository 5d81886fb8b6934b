package dev.hookstudio.match;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An event as {@code if} rules see it. Its command is scanned once, however many rules ask. */
public final class ScannedCall {
    final HookEvent event;
    final Places places;
    private @Nullable ScannedShell shell;
    private @Nullable List<String> forms;
    private @Nullable Function<ScannedCall, Match> lastRule;
    private @Nullable Match lastAnswer;

    public ScannedCall(HookEvent event, Places places) {
        this.event = event;
        this.places = places;
    }

    /** Handlers that follow each other often have the same rule, which is then asked once. */
    public Match answer(Function<ScannedCall, Match> rule) {
        if (lastAnswer == null || !rule.equals(lastRule)) {
            lastRule = rule;
            lastAnswer = rule.apply(this);
        }
        return lastAnswer;
    }

    ScannedShell shell() {
        if (shell == null) {
            shell = ScannedShell.scan(event.command());
        }
        return shell;
    }

    /** Every text that a rule may match. */
    List<String> forms() {
        if (forms == null) {
            forms = new ArrayList<>();
            for (ScannedShell.Command command : shell().commands()) {
                command.addForms(forms);
            }
        }
        return forms;
    }
}
