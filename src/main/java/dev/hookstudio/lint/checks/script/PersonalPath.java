package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.model.Places;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact.Compares;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.script.ScriptFact.Runs;
import dev.hookstudio.script.ScriptFact.TestsStart;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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

    /** These name paths of another machine on purpose. */
    public static final Pattern REMOTE = Pattern.compile("\\b(?:ssh|scp|rsync|docker|podman|kubectl|vagrant|wsl)\\b");

    private static final Pattern HOME = Pattern.compile("(?<![\\w./}~])(?<!\\w-)" + ANY_HOME + "(?![\\w.-])");
    /** A comment, or a pattern that a guard looks for. */
    private static final Pattern NO_USE = Pattern.compile(
            "^\\s*\\*|(?:^|\\s)(?:#|//)|[=!]=|=~|\\b(?:e?grep|rg|sed|re\\.\\w+|RegExp|replace)\\b(?!.*(?:\\| |[;&>]))");
    /** Outside a command's words, a path counts where a value begins. After a space it is likely to be prose. */
    private static final Pattern BEGINS_VALUE =
            Pattern.compile("(?:[=:]-?|\\S\\s*[\"'`]|[<>] *|(?:^|[\\s;&])(?:cd|source|\\.) +)$");

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        Places places = context.places();
        if (!hook.isShared(places)) {
            return;
        }
        String text = script.text();
        Stream<MatchResult> own = Stream.of(places.project(), places.home())
                .map(Path::toString)
                .filter(text::contains)
                .flatMap(folder -> Pattern.compile("(?<![\\w./}~])" + Pattern.quote(folder) + "(?![\\w.-])")
                        .matcher(text)
                        .results());
        Stream.concat(own, HOME.matcher(text).results())
                .filter(path ->
                        isUsed(script, path) && (script.file() != null || !isReportedMissing(hook, path, context)))
                .findFirst()
                .ifPresent(path -> report(hook, script, path, context));
    }

    private static boolean isUsed(ScriptFacts script, MatchResult path) {
        String before = script.text().substring(script.text().lastIndexOf('\n', path.start()) + 1, path.start());
        Predicate<Span> holds = span -> span.start() <= path.start() && path.start() < span.end();
        boolean onlyNamed = script.facts().stream()
                .anyMatch(fact -> (fact instanceof TestsStart test
                                && test.start().contains(path.group()))
                        || (fact instanceof Compares other && other.text().contains(path.group()))
                        || (fact instanceof Prints print
                                && print.output() instanceof Output.Message
                                && holds.test(print.span())));
        return !onlyNamed
                && !NO_USE.matcher(before).find()
                && !REMOTE.matcher(before).find()
                && (script.file() == null
                        || BEGINS_VALUE.matcher(before).find()
                        || script.all(Runs.class).stream().map(Runs::span).anyMatch(holds));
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
