package dev.hookstudio.lint.checks.script;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Source;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptFact.Runs;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.stream.Stream;

@Check.Info(
        id = "relative-path",
        severity = Severity.WARNING,
        fixesInPlace = true,
        title = "The path depends on the working folder",
        explanation = """
        Handlers start in the event's `cwd`, which follows Claude's `cd`. Begin the path with \
        `"$CLAUDE_PROJECT_DIR"`, or in a plugin with `"$CLAUDE_PLUGIN_ROOT"`.""")
public final class RelativePath implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        for (ScriptCall started : ScriptCall.of(hook, context.view())) {
            if (started.call().fact().relative()) {
                relative(
                        hook,
                        started.call(),
                        started.file(),
                        hook.failureWithout(started.call().fact()),
                        context);
            }
        }
        hook.inCommand(ScriptFact.SourcesRelative.class)
                .forEach(load -> relative(hook, load, load.fact().file(), "The handler fails", context));
    }

    /** Whether the handler runs only before Claude can have changed folder. */
    private static boolean runsAtStartOnly(Hook hook) {
        return hook.spec().name().equals("Setup")
                || (hook.spec().name().equals("SessionStart")
                        && Stream.of("resume", "clear", "compact", "fork")
                                .noneMatch(source -> hook.matcher().test(source).hit()));
    }

    private static void relative(Hook hook, LocatedFact<?> call, Path file, String failure, CheckContext context) {
        Handler handler = hook.handler();
        Source.Plugin plugin = handler.source().plugin();
        String path = context.places().project().relativize(file).toString();
        boolean inPlugin = plugin != null && context.view().isFile(plugin.root().resolve(path));
        String variable = inPlugin ? "CLAUDE_PLUGIN_ROOT" : "CLAUDE_PROJECT_DIR";
        if (!inPlugin && runsAtStartOnly(hook)) {
            return;
        }
        PendingFinding finding = context.report(
                hook.atCommand(call.written()),
                failure + (inPlugin ? ": " : " once Claude has changed folder: ")
                        + call.written() + " is looked for in the event's working folder. Begin the path with $"
                        + variable + ".");
        String title = "Start from $" + variable;
        String effect = "The script runs from every folder, and may block there too.";
        // Within the quoted code of bash -c, further quotes could end the outer ones.
        boolean nested = hook.inCommand(Runs.class)
                .flatMap(run -> run.fact().words().stream())
                .anyMatch(word -> word.span().start() < call.fact().span().start()
                        && call.fact().span().end() < word.span().end());
        if (nested || !call.written().replaceAll("[\"']", "").endsWith(path)) {
            return;
        }
        boolean certain = inPlugin || context.view().isFile(file);
        if (!handler.isExecForm()) {
            hook.offerFix(
                    finding,
                    call.script(),
                    TextEdit.replace(call.fact().span(), "\"$" + variable + "\"/" + Words.shellQuoted(path)),
                    title,
                    effect,
                    certain);
            return;
        }
        int argument = Json.texts(handler.fields().path("args")).indexOf(call.written());
        Pointer at = argument < 0
                ? handler.pointer().then("command")
                : handler.pointer().then("args", argument);
        finding.edit(
                title, effect, certain, document -> document.set(at, TextNode.valueOf("${" + variable + "}/" + path)));
    }
}
