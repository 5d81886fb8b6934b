package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.HookReader;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Source;
import dev.hookstudio.script.ScriptFact.NeedsFile;
import dev.hookstudio.script.ScriptFact.StartsScript;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Optional;

@Check.Info(id = "script-missing", severity = Severity.ERROR, title = "The script is not there", explanation = """
        A script that cannot be started is an error, and the action goes ahead. A missing script given to Python or \
        `uv run` exits 2, and so blocks everything.""")
public final class ScriptMissing implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        ScriptCall.candidates(hook)
                .filter(call -> ScriptCall.isUnexpanded(hook, call))
                .forEach(call -> unexpanded(hook, call.written(), context));
        ScriptCall.of(hook, context.view()).stream()
                .filter(started -> !context.view().isFile(started.file()))
                .forEach(started -> missing(hook, started.call(), started.file(), context));
        hook.all(NeedsFile.class).forEach(need -> needed(hook, need, context));
        if (ScriptCall.hasArgumentsInProgram(hook)) {
            context.report(
                    hook.at("command"),
                    hook.failure()
                            + ": with \"args\", all of \"command\" is the name of one program. Move its arguments to \"args\".");
        }
    }

    private static void needed(Hook hook, LocatedFact<NeedsFile> need, CheckContext context) {
        Path file = need.fact().file();
        Source source = hook.handler().source();
        boolean started = hook.facts().started().stream().anyMatch(script -> file.equals(script.file()));
        if (!started
                && !context.view().isFile(file)
                && !context.view().isFolder(file)
                && HookReader.isOwn(file, source, context.places())
                && (source.plugin() == null || !file.startsWith(source.plugin().data()))) {
            context.report(
                    Severity.WARNING,
                    hook.at(need),
                    "This line fails: " + context.places().show(file) + " does not exist.");
        }
    }

    private static void unexpanded(Hook hook, String raw, CheckContext context) {

        context.report(
                hook.atCommand(raw),
                hook.failure() + ": " + raw + " is taken as it is written. "
                        + (hook.handler().isExecForm()
                                ? "With \"args\" there is no shell: only ${CLAUDE_PROJECT_DIR} and its like, with braces, are replaced, and quotes are not needed."
                                : "Write a variable such as $HOME in double quotes."));
    }

    private static void missing(Hook hook, LocatedFact<StartsScript> call, Path file, CheckContext context) {
        Handler handler = hook.handler();
        String name = String.valueOf(file.getFileName());
        boolean tested = call.script().text().indexOf(name) < call.fact().span().start()
                && hook.inCommand(NeedsFile.class)
                        .noneMatch(need -> need.fact().file().equals(file));
        Source.Plugin plugin = handler.source().plugin();
        if (tested || (plugin != null && (call.fact().relative() || file.startsWith(plugin.data())))) {
            return;
        }

        Optional<String> meant = Optional.ofNullable(file.getParent())
                .flatMap(folder -> Words.nearest(
                        name,
                        context.view().list(folder, 1).stream()
                                .map(other -> String.valueOf(other.getFileName()))
                                .toList()));
        boolean sure = HookReader.isOwn(file, handler.source(), context.places()) && hook.isOneCall();
        PendingFinding finding = context.report(
                sure ? Severity.ERROR : Severity.WARNING,
                hook.atCommand(call.written()),
                hook.failureWithout(call.fact()) + ": " + context.places().show(file) + " does not exist."
                        + Messages.didYouMean(meant));
        meant.filter(other -> call.written().contains(name)).ifPresent(other -> {
            int start = call.fact().span().start() + call.written().lastIndexOf(name);
            if (other.equals(Words.shellQuoted(other))) {
                hook.offerFix(
                        finding,
                        call.script(),
                        new TextEdit(start, start + name.length(), other),
                        "Call " + other,
                        Messages.SCRIPT_STARTS,
                        false);
            }
        });
    }
}
