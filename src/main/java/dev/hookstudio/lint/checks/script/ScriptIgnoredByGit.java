package dev.hookstudio.lint.checks.script;

import dev.hookstudio.config.Repository;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.HookReader;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.script.ScriptFact.LoadsFile;
import dev.hookstudio.script.ScriptFact.NeedsFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

@Check.Info(
        id = "script-ignored-by-git",
        severity = Severity.WARNING,
        title = "Git ignores the script",
        explanation = """
        The settings are shared and the script is not, so it is missing in every clone and worktree. Take it out \
        of `.gitignore`, or move the hook to the Local layer.""")
public final class ScriptIgnoredByGit implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (!hook.isShared(context.places())) {
            return;
        }
        var ignores = new GitIgnores(context.view());
        hook.all(NeedsFile.class).forEach(need -> report(hook, need, need.fact().file(), ignores, context));
        hook.all(LoadsFile.class)
                .filter(load -> !load.isInShell())
                .forEach(load -> report(hook, load, load.fact().file(), ignores, context));
    }

    private static void report(
            Hook hook, LocatedFact<?> use, @Nullable Path file, GitIgnores ignores, CheckContext context) {
        // Packages and secrets are left out on purpose, and everyone makes their own.
        if (file != null
                && file.startsWith(Repository.rootOf(context.places().project()))
                && context.view().isFile(file)
                && HookReader.isOwn(file, hook.handler().source(), context.places())
                && !String.valueOf(file.getFileName()).startsWith(".env")) {
            ignores.reasonFor(file)
                    .filter(line -> isCommitted(hook.handler().source().file(), ignores, context))
                    .ifPresent(line -> context.report(
                            hook.at(use),
                            "The handler fails in every clone and worktree: git ignores "
                                    + context.places().show(file) + " (" + line + ")."));
        }
    }

    private static boolean isCommitted(Path settings, GitIgnores ignores, CheckContext context) {
        return settings.startsWith(Repository.rootOf(context.places().project()))
                && ignores.reasonFor(settings).isEmpty();
    }
}
