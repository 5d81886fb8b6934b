package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.script.ScriptFact.NeedsBash;

@Check.Info(id = "bash-only-syntax", severity = Severity.WARNING, title = "The command needs bash", explanation = """
        Commands run under `/bin/sh`, which on Debian and Ubuntu has no `[[`, `<<<` or `source`. Move the command \
        into a script that begins with `#!/bin/bash`.""")
public final class BashOnlySyntax implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        hook.all(NeedsBash.class)
                .findFirst()
                .ifPresent(bash -> context.report(
                        hook.refuses() ? Severity.WARNING : Severity.HINT,
                        hook.at(bash),
                        "This fails where /bin/sh is not bash, as on Debian and Ubuntu: only bash has "
                                + bash.fact().syntax()
                                + (bash.isInCommand()
                                        ? ". Move the command into a script that begins with #!/bin/bash."
                                        : ". Have bash run the script.")));
    }
}
