package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Printed;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.TextEdit;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

@Check.Info(id = "stop-loop", severity = Severity.WARNING, title = "A Stop hook may never let go", explanation = """
        A Stop hook that blocks is asked again, up to 8 times in a row. Exit 0 when the input's `stop_hook_active` \
        is true.""")
public final class StopLoop implements Check {
    private static final Pattern KEEPS_EVENT = Pattern.compile("(?m)^(\\w+)=\"?\\$\\(cat\\)\"?$");
    private static final Pattern PARSES_EVENT = Pattern.compile(
            "(?m)^([ \\t]*)(?:const |let |var )?(\\w+) = (?:json\\.loads?\\(sys\\.stdin|JSON\\.parse\\(.*readFileSync\\(0).*\\);?$");
    private static final String STOP_FLAG = "stop_hook_active";

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (!mayLoop(hook)) {
            return;
        }
        Stream.<LocatedFact<?>>concat(
                        hook.all(Exits.class)
                                .filter(exit ->
                                        exit.fact().code() == 2 && exit.fact().reach() != Reachability.ON_ERROR),
                        hook.all(Prints.class)
                                .filter(print -> Printed.isStdout(print.fact())
                                        && print.fact().output() instanceof Output.PrintedObject reply
                                        && (reply.says("block")
                                                || reply.specific().has("additionalContext"))))
                .findFirst()
                .ifPresent(located -> {
                    PendingFinding finding = context.report(
                            hook.at(located),
                            "Claude may be sent back to work 8 times in a row: the handler keeps the turn going, and never looks at "
                                    + STOP_FLAG + ". Exit 0 when that is true.");
                    exitWhenActive(located.script())
                            .ifPresent(edit -> hook.offerFix(
                                    finding,
                                    located.script(),
                                    edit,
                                    "Let go the second time",
                                    "Claude may stop after one more try, even if the check still fails.",
                                    false));
                });
    }

    @Override
    public Optional<String> matchRun(FinishedRun run) {
        return run.spec().has(EventSpec.Trait.KEEPS_WORKING)
                        && run.reply().decision() == Decision.BLOCK
                        && run.trace().event().input().path(STOP_FLAG).booleanValue()
                ? Optional.of(
                        "Claude may be sent back to work 8 times in a row: the handler blocked although stop_hook_active was true.")
                : Optional.empty();
    }

    /** Whether a block by this handler would be repeated. */
    static boolean mayLoop(Hook hook) {
        return !hook.handler().isAsync() && hook.spec().has(EventSpec.Trait.KEEPS_WORKING) && !hook.mentions(STOP_FLAG);
    }

    /** Adds a test of the flag to a script that keeps the event in a variable, or to a shell script that does not read it. */
    static Optional<TextEdit> exitWhenActive(ScriptFacts script) {
        if (script.language() != ScriptLanguage.BASH) {
            return PARSES_EVENT
                    .matcher(script.text())
                    .results()
                    .findFirst()
                    .map(line -> TextEdit.insert(
                            line.end(),
                            (script.language() == ScriptLanguage.PYTHON
                                            ? "\n%1$sif %2$s.get(\"%3$s\"):\n%1$s    sys.exit(0)"
                                            : "\n%1$sif (%2$s.%3$s) process.exit(0);")
                                    .formatted(line.group(1), line.group(2), STOP_FLAG)
                                    .replace("\n", Lines.ending(script.text()))));
        }
        String text = script.text();
        String test = "grep -q '\"" + STOP_FLAG + "\": *true'; then exit 0; fi";
        Matcher holder = KEEPS_EVENT.matcher(text);
        if (holder.find()) {
            return Optional.of(TextEdit.insert(holder.end(), "\nif printf %s \"$" + holder.group(1) + "\" | " + test));
        }
        if (Hook.consumesStdin(script)) {
            return Optional.empty();
        }
        return Optional.of(TextEdit.insert(
                text.startsWith("#!") ? text.indexOf('\n') + 1 : 0,
                "if " + test + (script.file() == null ? "; " : "\n")));
    }
}
