package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptFact.DrainsInput;
import dev.hookstudio.script.ScriptFact.ExpectsInput;
import dev.hookstudio.script.ScriptFact.ReadsField;
import dev.hookstudio.script.ScriptFact.ReadsVariable;
import dev.hookstudio.script.ScriptFacts;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

@Check.Info(
        id = "input-not-read",
        severity = Severity.WARNING,
        title = "The event is expected in the wrong place",
        explanation = """
        The event comes as JSON on stdin. It is not in `$1` or in a variable, and `{{templates}}` in a command are \
        not filled in.""")
public final class InputNotRead implements Check {
    /** Names that stand for a part of the event, and that no environment has. */
    private static final Pattern DATA = Pattern.compile(
            "(?i:(?:edited_?|changed_?)?file(?:s|_?paths?|_?name)?|input|tool(?:_?name|_?input|_?response)?|command)|path|prompt");

    private static final Pattern TEMPLATE = Pattern.compile("\\{\\{ ?(?:tool|file|input|prompt|event)[\\w.]*+ ?}}");

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        List<EventSpec> events = context.eventsOf(hook, script);
        Stream.concat(
                        script.all(ExpectsInput.class).stream()
                                .map(expected -> Map.entry(expected.name(), expected.span())),
                        script.all(ReadsVariable.class).stream()
                                .filter(read -> read.use() == ReadsVariable.Need.NEEDED
                                        && DATA.matcher(read.name()).matches())
                                .map(read -> Map.entry(read.name(), read.span())))
                .filter(use -> script.all(ScriptFact.BreaksSyntax.class).isEmpty()
                        && isAbsent(use.getKey(), hook, events, context))
                .findFirst()
                .ifPresent(use -> context.report(
                        hook.at(script, use.getValue()),
                        "The handler never sees the event: nothing gives $" + use.getKey()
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
        if (!hook.facts().all(ReadsField.class).isEmpty()) {
            return false;
        }
        return name.chars().allMatch(Character::isDigit)
                ? hook.facts().all(DrainsInput.class).isEmpty()
                : !UnsetVariable.mayBeSet(name, hook, context)
                        && UnsetVariable.cause(name, hook, events).isEmpty();
    }
}
