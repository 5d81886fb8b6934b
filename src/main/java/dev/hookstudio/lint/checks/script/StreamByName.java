package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.script.ScriptFact.DrainsInput;
import dev.hookstudio.script.ScriptFact.OpensStream;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.TextEdit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Check.Info(
        id = "stream-by-name",
        severity = Severity.WARNING,
        title = "A stream is opened by its name",
        explanation = """
        Claude Code gives a handler sockets as stdin, stdout and stderr. Opening `/dev/stdin`, `/dev/stdout` or \
        `/dev/stderr` then works on a Mac, and fails on Linux, WSL and CI. Use the stream that is already open: \
        plain `cat`, `>&2` or `readFileSync(0)`.""")
public final class StreamByName implements Check {
    /** Code that opens a stream by name, and the same with its number, which stands as {@code #}. */
    private record Rewrite(Pattern written, String replacement) {
        Rewrite(String written, String replacement) {
            this(
                    Pattern.compile(written.replace(
                            "NAME", "\\\\?[\"']?/(?:dev/std(?:in|out|err)|(?:dev|proc/self)/fd/[012])\\\\?[\"']?")),
                    replacement);
        }
    }

    private static final List<Rewrite> REWRITES = List.of(
            new Rewrite("(\\$\\()< *NAME(\\))", "$1cat$2"),
            new Rewrite("((?:readFile|writeFile|appendFile)Sync\\(\\s*|Bun\\.file\\(\\s*)NAME", "$1#"),
            new Rewrite("(?<![\\w.])(open\\()NAME(, *[\"'][rwa]b?[\"'])?", "$1#$2, closefd=False"),
            new Rewrite("(?<![&<>])(?:(<)|(>)>?) *NAME", "$1$2&#"),
            new Rewrite(
                    "(\\b(?:cat|jq|grep|head|tail|sed)\\b[^|;&\\n]*?) +(?=[\"']?/dev/stdin)NAME(?=\\s*(?:2>|[)|;&`\\n]|$))",
                    "$1"));

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        for (OpensStream open : script.all(OpensStream.class)) {
            boolean input = open.descriptor() == 0;
            boolean fallsBack = input && hasFallback(script, open);
            PendingFinding finding = context.report(
                    fallsBack ? Severity.HINT : Severity.WARNING,
                    hook.at(script, open.span()),
                    (input ? "The event is not read" : "This output is lost")
                            + " on Linux, WSL and CI, though it works on a Mac: Claude Code gives a handler sockets, and there a socket cannot be opened as "
                            + open.name() + ". Use the stream that is already open.");
            rewritten(script.text(), open)
                    .filter(edit -> !fallsBack)
                    .ifPresent(edit -> hook.offerFix(
                            finding,
                            script,
                            edit,
                            "Use the open stream",
                            input
                                    ? "The handler sees the event on Linux too, and may block there."
                                    : "The output arrives on Linux too.",
                            true));
        }
    }

    private static boolean hasFallback(ScriptFacts script, OpensStream open) {
        return script.all(DrainsInput.class).stream()
                .map(DrainsInput::span)
                .anyMatch(read -> read.start() >= open.span().end()
                        && !read.of(script.text()).contains(open.name()));
    }

    private static Optional<TextEdit> rewritten(String text, OpensStream open) {
        int line = text.lastIndexOf('\n', open.span().start()) + 1;
        int end = text.indexOf('\n', open.span().end());
        for (Rewrite rewrite : REWRITES) {
            Matcher found = rewrite.written().matcher(text).region(line, end < 0 ? text.length() : end);
            while (found.find()) {
                if (found.start() < open.span().end() && open.span().start() < found.end()) {
                    var changed = new StringBuilder();
                    found.appendReplacement(
                            changed, rewrite.replacement().replace("#", String.valueOf(open.descriptor())));
                    return Optional.of(
                            TextEdit.between(text, found.appendTail(changed).toString()));
                }
            }
        }
        return Optional.empty();
    }
}
