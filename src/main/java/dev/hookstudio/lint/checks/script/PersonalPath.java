package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.model.Places;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

@Check.Info(
        id = "personal-path",
        severity = Severity.WARNING,
        title = "A shared hook names one person's folder",
        explanation = """
        A path in someone's home folder, or the project's own full path, is right on one machine only. Begin it \
        with `"$CLAUDE_PROJECT_DIR"` or `"$HOME"`, or move the hook to the Local layer.""")
public final class PersonalPath implements Check {
    /** The users of containers and CI have the same folder for everyone. */
    public static final String ANY_HOME =
            "(?:/Users|/home|[A-Z]:[/\\\\]+Users)[/\\\\]+(?!(?:Shared|Public|user|node|vscode|runner|linuxbrew|ubuntu|claude)\\b)\\w[\\w.-]*+";

    /** In a script, a path elsewhere is often a comment, a message or a pattern that a guard looks for. */
    private static final Pattern USES_PATH = Pattern.compile(
            "(?:(?<![=!\\[])= *|\\b(?:cd|source|bash|node|python3?) +|>>? *|(?:open|Path|require|join|Sync)\\(|^\\s*)[\"']?$");

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        Places places = context.places();
        if (!hook.isShared(places)) {
            return;
        }
        String text = script.text();
        String own = Pattern.quote(places.project().toString()) + "|"
                + Pattern.quote(places.home().toString());
        Pattern.compile("(?<![\\w./}~-])(?:" + own + "|" + ANY_HOME + ")(?![\\w.-])")
                .matcher(text)
                .results()
                .filter(path -> script.file() == null ? !isReportedMissing(hook, path, context) : isUsed(text, path))
                .findFirst()
                .ifPresent(path -> report(hook, script, path, context));
    }

    private static boolean isUsed(String text, MatchResult path) {
        String before = text.substring(text.lastIndexOf('\n', path.start()) + 1, path.start());
        return !before.matches("\\s*(?:#|//|\\*).*|\\s*[\"']|\\s+")
                && USES_PATH.matcher(before).find();
    }

    private static boolean isReportedMissing(Hook hook, MatchResult path, CheckContext context) {
        return ScriptCall.of(hook, context.view()).stream()
                .anyMatch(started -> started.call().written().contains(path.group())
                        && !context.view().isFile(started.file()));
    }

    private static void report(Hook hook, ScriptFacts script, MatchResult path, CheckContext context) {
        var span = new Span(path.start(), path.end());
        boolean project = path.group().equals(context.places().project().toString());
        PendingFinding finding = context.report(
                hook.at(script, span),
                "This shared hook works for one person only: others have no " + path.group() + ". "
                        + (project
                                ? "Begin the path with $CLAUDE_PROJECT_DIR."
                                : "Keep the file in the project, begin the path with $HOME, or move the hook to the Local layer."));
        if (project && script.file() == null && !script.text().contains("'")) {
            boolean quoted = script.text()
                                    .substring(0, path.start())
                                    .chars()
                                    .filter(c -> c == '"')
                                    .count()
                            % 2
                    == 1;
            hook.offerFix(
                    finding,
                    script,
                    TextEdit.replace(span, quoted ? "$CLAUDE_PROJECT_DIR" : "\"$CLAUDE_PROJECT_DIR\""),
                    "Start from $CLAUDE_PROJECT_DIR",
                    "The hook runs for everyone, and may block them.",
                    true);
        }
    }
}
