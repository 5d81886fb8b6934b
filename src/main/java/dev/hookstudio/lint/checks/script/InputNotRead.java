package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.ScriptFact.ExpectsInput;
import dev.hookstudio.script.ScriptFact.ReadsField;
import dev.hookstudio.script.ScriptFacts;
import java.util.List;
import java.util.regex.Pattern;

@Check.Info(
        id = "input-not-read",
        severity = Severity.WARNING,
        title = "The event is expected in the wrong place",
        explanation = """
        The event comes as JSON on stdin. It is not in `$1` or in a variable, and `{{templates}}` in a command are \
        not filled in.""")
public final class InputNotRead implements Check {
    private static final Pattern TEMPLATE = Pattern.compile("\\{\\{ ?(?:tool|file|input|prompt|event)[\\w.]*+ ?}}");

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        List<EventSpec> events = context.eventsOf(hook, script);
        script.all(ExpectsInput.class).stream()
                .filter(expected -> isAbsent(expected.name(), hook, events, context))
                .findFirst()
                .ifPresent(expected -> context.report(
                        hook.at(script, expected.span()),
                        "The handler never sees the event: nothing gives $" + expected.name()
                                + " a value. The event comes as JSON on stdin."));
        if (script.file() == null) {
            TEMPLATE.matcher(script.text())
                    .results()
                    .forEach(
                            use -> context.report(
                                    hook.atCommand(use.group()),
                                    use.group()
                                            + " stays as it is written: Claude Code fills in no templates in a command. The event comes as JSON on stdin."));
        }
    }

    private static boolean isAbsent(String name, Hook hook, List<EventSpec> events, CheckContext context) {
        return name.chars().allMatch(Character::isDigit)
                ? !hook.mayTakeInput()
                : !UnsetVariable.mayBeSet(name, hook, context)
                        && UnsetVariable.cause(name, hook, events).isEmpty()
                        && hook.facts().all(ReadsField.class).isEmpty();
    }
}
