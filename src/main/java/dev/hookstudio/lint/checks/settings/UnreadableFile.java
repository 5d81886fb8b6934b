package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.config.load.Fault;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.lint.Ignores;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.HookReader;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.script.ScriptFact.StartsScript;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.text.InputException;
import java.nio.file.Path;

@Check.Info(
        id = "unreadable-file",
        severity = Severity.WARNING,
        title = "The studio cannot read a file",
        explanation = """
        The file or folder is past a limit, is damaged, may not be opened, is a dead link or is no regular file, so \
        it was not checked. Claude Code may read a file that is only too large for the studio.""")
public final class UnreadableFile implements Check {
    private static final int STUDIO_DIR_DEPTH = 17;

    @Override
    public void matchFile(HookFile file, CheckContext context) {
        if (file.document() == null) {
            file.faults().stream()
                    .filter(fault -> fault.kind() == Fault.Cause.UNREADABLE)
                    .forEach(fault -> context.report(Site.of(file, fault.span()), fault.message() + "."));
        }
    }

    @Override
    public void matchProject(CheckContext context) {
        for (Hook hook : context.project().hooks()) {
            for (StartsScript started : hook.facts().started()) {
                Path path = started.file();
                if (path != null
                        && !hook.facts().files().contains(path)
                        && HookReader.isOwn(path, hook.handler().source(), context.places())) {
                    explainUnread(path, context);
                }
            }
        }
        context.project()
                .strays()
                .unreadable
                .forEach((path, e) -> context.report(
                        Severity.HINT, Site.top(path), "The file was not checked: " + e.getMessage() + "."));
        // Files outside the layers matter too: lists of plugins, and the project's cases and switched-off handlers.
        context.config().unsearched().forEach((path, why) -> context.report(Site.top(path), why + "."));

        for (Path path : context.view()
                .find(
                        context.places().studioDir(),
                        STUDIO_DIR_DEPTH,
                        file -> file.toString().endsWith(".json"))) {
            context.view()
                    .readFailure(path)
                    .filter(why -> !path.equals(Ignores.file(context.places())))
                    .ifPresent(why -> context.report(Site.top(path), "The studio cannot read this: " + why + "."));
        }
    }

    private static void explainUnread(Path file, CheckContext context) {
        Site top = Site.top(file);
        try {
            if (context.view().isFile(file)
                    && context.view().read(file).orElse("").length() > ScriptReader.SIZE_LIMIT) {
                context.report(
                        Severity.HINT,
                        top,
                        "The script was not checked: it is longer than " + ScriptReader.SIZE_LIMIT + " characters.");
            }
        } catch (InputException e) {
            context.report(Severity.HINT, top, "The script was not checked: " + e.getMessage() + ".");
        }
    }
}
