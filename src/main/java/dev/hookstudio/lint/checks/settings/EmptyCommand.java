package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;

@Check.Info(id = "empty-command", severity = Severity.WARNING, title = "The command is empty", explanation = """
        Claude Code accepts an empty command, and nothing happens. Write the command, or remove the handler.""")
public final class EmptyCommand implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        Handler handler = hook.handler();
        if (handler.type() == HandlerType.COMMAND
                && handler.fields().path("command").isTextual()
                && handler.text("command")
                        .lines()
                        .allMatch(line -> line.isBlank() || line.strip().startsWith("#"))) {
            context.report(
                            hook.at("command"),
                            "The handler does nothing: its command is "
                                    + (handler.text("command").isBlank() ? "empty." : "only a comment."))
                    .edit("Remove the handler", "", false, document -> HookEdits.remove(document, handler.pointer()));
        }
    }
}
