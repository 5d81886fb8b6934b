package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.script.ScriptFact.EchoesEvent;

@Check.Info(id = "echo-mangles-json", severity = Severity.WARNING, title = "echo breaks the event", explanation = """
        The `echo` of `sh` expands backslashes, so an event with a line break in a value is no longer JSON. Use \
        `printf '%s'`.""")
public final class EchoManglesJson implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        hook.all(EchoesEvent.class)
                .findFirst()
                .ifPresent(
                        echo -> context.report(
                                hook.at(echo),
                                "An event with a line break or a backslash in a value is not read: the echo of sh expands backslashes, which breaks the JSON. Use printf '%s'."));
    }
}
