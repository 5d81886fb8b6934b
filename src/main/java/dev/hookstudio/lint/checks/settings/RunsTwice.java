package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.model.Handler;

@Check.Info(id = "runs-twice", severity = Severity.WARNING, title = "The same script runs twice", explanation = """
        Settings handlers run once only if they are spelled alike, and a plugin's copy always runs separately. Keep \
        one.""")
public final class RunsTwice implements Check {
    @Override
    public void matchProject(CheckContext context) {
        HandlerCopies.in(context.project().hooks()).stream()
                .filter(copies -> !copies.runOnce())
                .forEach(copies -> pair(copies.earlier(), copies.later(), context));
    }

    private static void pair(Hook earlier, Hook later, CheckContext context) {
        Handler first = earlier.handler();
        Handler second = later.handler();

        boolean unsure = first.layer().isFrontmatter() || second.layer().isFrontmatter();
        String cause = second.layer().isSettings()
                ? "only handlers that are spelled alike run once"
                : "a copy outside the settings runs separately";
        context.report(
                        unsure ? Severity.HINT : Severity.WARNING,
                        earlier.site(),
                        first.name() + (unsure ? " may run" : " runs") + " twice for one event: "
                                + HandlerCopies.place(second, context.places()) + " has it too, and " + cause + ".")
                .edit(
                        "Remove this copy",
                        "Only the other copy runs, with its own matcher.",
                        false,
                        document -> HookEdits.remove(document, first.pointer()));
    }
}
