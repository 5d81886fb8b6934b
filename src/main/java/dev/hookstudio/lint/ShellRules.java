package dev.hookstudio.lint;

import dev.hookstudio.match.Shell;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shell text that does not mean what it seems to. */
final class ShellRules {
    private static final Pattern FOLDER = Pattern.compile(
            "\\$(?:CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA)\\b|\\{CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA)(?::?-[^}\"'`(]*+)?})");
    private static final Pattern BACKSLASHED = Pattern.compile("[\\w.~$%{}:/-]++(?:\\\\++[\\w. -]++/?)++[\\w./-]*+");
    private static final Pattern BASH_ONLY =
            Pattern.compile("(?<![^\\s;(!])(?:\\[\\[(?=\\s)|<<<)|(?<=^|[;&|] ?)source(?= )");
    private final Findings out;

    ShellRules(Findings out) {
        this.out = out;
    }

    void check(Hook hook, Code code) {
        boolean inline = code.file() == null && code.within() == null;
        if (!code.source().isShell() || (inline && hook.handler().isExecForm())) {
            return;
        }
        for (Shell.Command command : code.source().commands()) {
            // Nothing is split in these, or no harm comes of it.
            String before = code.source().before(CodeText.span(command).start());
            boolean inTest = before.lastIndexOf("[[ ") > before.lastIndexOf(" ]]");
            if (!inTest && !CodeText.program(command).matches("\\[\\[|case|echo|printf")) {
                command.unwrapped().stream()
                        .filter(word -> !word.raw().matches("(?s)\\w++=.*|.*\\$(\\(|\\{[^}]*\").*"))
                        .forEach(word -> unquoted(hook, code, word));
            }
            if (inline) {
                command.unwrapped().forEach(word -> backslashes(hook, code, command, word));
            }
        }
        Matcher bash = BASH_ONLY.matcher(code.source().bare());
        if (inline && !hook.handler().fields().has("shell") && bash.find()) {
            out.add(
                    Rule.BASH_ONLY_SYNTAX,
                    hook.refuses() ? Severity.WARNING : Severity.HINT,
                    hook.atCommand(bash.group()),
                    "This fails where /bin/sh is not bash, as on Debian and Ubuntu: only bash has " + bash.group()
                            + ". Move the command into a script that begins with #!/bin/bash.");
        }
    }

    private void unquoted(Hook hook, Code code, Shell.Word word) {
        Matcher folder = FOLDER.matcher(CodeText.SHELL_QUOTES
                .matcher(word.raw())
                .replaceAll(piece -> " ".repeat(piece.group().length())));
        if (folder.find()) {
            var span =
                    new Span(word.span().start() + folder.start(), word.span().start() + folder.end());
            String written = span.of(code.source().text());
            Findings.Entry entry = out.warn(
                    Rule.UNQUOTED_PLACEHOLDER,
                    hook.at(code, span),
                    hook.failure() + " in a folder whose path has a space: " + written + " is not in double quotes.");
            hook.offer(entry, code, TextEdit.replace(span, '"' + written + '"'), "Put it in double quotes", "", true);
        }
    }

    private void backslashes(Hook hook, Code code, Shell.Command command, Shell.Word word) {
        String path = word.raw().replaceAll("[\"']", "");
        if (!BACKSLASHED.matcher(path).matches() || path.contains("\\ ")) {
            return;
        }
        boolean drive = path.matches("[A-Za-z]:\\\\.*");
        boolean started = word.equals(command.unwrapped().get(0))
                || (path.matches("(?i).*\\w\\.(sh|py|[cm]?[jt]s|ps1|rb|exe|bat|cmd)")
                        && !CodeText.program(command).matches("e?grep|sed|rg|awk|echo|printf"));
        boolean survives = !word.raw().equals(path) || path.contains("\\\\");
        // A whole Windows path that keeps its backslashes is right on the machine that it is for.
        if (drive ? !survives : started) {
            Findings.Entry entry = out.warn(
                    Rule.BACKSLASH_PATH,
                    hook.at(code, word.span()),
                    hook.failure()
                            + (survives
                                    ? " outside Windows: a backslash separates folders only there."
                                    : ": the shell drops the backslashes and looks for " + word.text() + ".")
                            + " Use forward slashes.");
            hook.offer(
                    entry,
                    code,
                    TextEdit.replace(word.span(), word.raw().replaceAll("\\\\+", "/")),
                    "Use forward slashes",
                    FileRules.STARTS_RUNNING,
                    true);
        }
    }
}
