package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.script.ScriptFact.DrainsInput;
import dev.hookstudio.script.ScriptFact.OpensStream;

@Check.Info(id = "input-read-twice", severity = Severity.WARNING, title = "Stdin is read twice", explanation = """
        The event can be read once. A second reader gets nothing, so a guard that tests its result never fires. \
        Keep the event in a variable.""")
public final class InputReadTwice implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        // Where the first read fails, as by name on Linux, the second is the one that works.
        if (!hook.facts().all(OpensStream.class).stream().allMatch(open -> open.descriptor() > 0)) {
            return;
        }
        hook.all(DrainsInput.class)
                .filter(read -> read.fact().again() && !onlyDiscards(read))
                .forEach(
                        read -> context.report(
                                hook.at(read),
                                "This reads nothing: earlier code has taken the event, and stdin can be read only once. Keep the event in a variable."));
    }

    private static boolean onlyDiscards(LocatedFact<DrainsInput> read) {
        return read.line().matches("\\s*(?:cat *> */dev/null.*|sys\\.stdin\\.read\\(\\)\\s*)");
    }
}
