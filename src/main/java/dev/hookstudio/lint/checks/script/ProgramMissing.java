package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.script.ScriptFact.Runs;
import dev.hookstudio.script.ScriptFact.StartsProgram;
import java.util.stream.Stream;

@Check.Info(id = "program-missing", severity = Severity.HINT, title = "The program is not on PATH", explanation = """
        The studio did not find the program on its own PATH. Claude Code may have another, so this is a hint.""")
public final class ProgramMissing implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (Stream.of("command -v", "which ", "PATH=").noneMatch(hook.handler().target()::contains)) {
            hook.inCommand(Runs.class)
                    .map(run -> run.fact().words().get(0).text())
                    .filter(name -> name.matches("[A-Za-z][\\w.+-]*")
                            && hook.inCommand(StartsProgram.class)
                                    .anyMatch(program -> program.fact().name().equals(name))
                            && context.project().programs().lacks(name))
                    .forEach(name -> context.report(
                            hook.atCommand(name),
                            "The handler may fail on this machine: " + name + " is not on the studio's PATH."));
        }
    }
}
