package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.quote;

import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.WordPart;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the syntax that Claude Code reads, but lets no rule allow, not even one for the exact line. */
final class UncoverableSyntax {
    private static final Pattern QUOTED_COMMENT = Pattern.compile("\\n[ \\t]*+#");

    private final BashLine line;

    private UncoverableSyntax(BashLine line) {
        this.line = line;
    }

    /** The first such syntax, as a phrase. */
    static Optional<String> in(BashLine line) {
        var syntax = new UncoverableSyntax(line);
        return syntax.construct()
                .or(() -> First.of(line.commands, syntax::words))
                .or(() -> First.of(line.judged, UncoverableSyntax::copyWithOptions));
    }

    private Optional<String> construct() {
        for (Construct.Feature feature : List.of(Construct.Feature.SUBSHELL, Construct.Feature.BACKGROUND)) {
            if (line.shell.has(feature)) {
                return Optional.of(feature.phrase());
            }
        }
        for (ShellLine.Joiner joiner : line.shell.operators()) {
            if (joiner.nested() && joiner.symbol().matches("\\|&?")) {
                return Optional.of("a pipe inside a substitution, a loop or an if");
            }
        }
        return hasLoopAmongOthers()
                ? Optional.of("a for loop in a line with other commands or a redirection")
                : Optional.empty();
    }

    private boolean hasLoopAmongOthers() {
        return line.shell.has(Construct.Feature.FOR)
                && (line.shell.operators().stream()
                                .anyMatch(joiner ->
                                        !joiner.nested() && !joiner.symbol().equals("|"))
                        || line.shell.commands().stream()
                                .anyMatch(command -> !command.redirections().isEmpty()));
    }

    private Optional<String> words(SimpleCommand command) {
        String before = "";
        for (ShellWord word : command.written().words()) {
            Optional<String> found =
                    text(word, before, command.program()).or(() -> First.of(word.parts(), this::variable));
            if (found.isPresent()) {
                return found;
            }
            before = word.text();
        }
        return Optional.empty();
    }

    private static Optional<String> text(ShellWord word, String before, Program program) {
        if (word.hasPart(UncheckedSyntax::spellsText)) {
            return word.parts().size() > 1 || mayBePathOrOption(word, before, program)
                    ? Optional.of("`$(cat <<…)` other than as a whole message or a text of several lines")
                    : Optional.empty();
        }
        return word.isQuoted()
                        && word.hasPart(part -> part.isLiteral()
                                && QUOTED_COMMENT.matcher(part.text()).find())
                ? Optional.of("a line that starts with # inside quotes")
                : Optional.empty();
    }

    /** Whether a {@code $(cat <<…)} spells a single line, in a place or a form that does not show it to be prose. */
    private static boolean mayBePathOrOption(ShellWord word, String before, Program program) {
        // The opening, the marker and the bracket take three lines.
        List<String> lines = word.text().lines().toList();
        if (lines.size() > 4) {
            return false;
        }
        String text = lines.size() > 1 ? lines.get(1) : "";
        boolean takesProse = (before.startsWith("-") && !before.equals("--"))
                || List.of("echo", "printf").contains(program.name);
        return text.startsWith("-")
                || !(BuiltIns.MESSAGE_OPTIONS.contains(before) || (takesProse && text.contains(" ")));
    }

    private Optional<String> variable(WordPart part) {
        return part.kind() == WordPart.PartKind.VARIABLE && isSpelledOut(part.variable())
                ? Optional.of("the variable " + quote(part.text()) + ", which the line sets")
                : Optional.empty();
    }

    private boolean isSpelledOut(String variable) {
        return line.commands.stream()
                .filter(command -> command.program().name.isEmpty()
                        || command.program().name.equals("export"))
                .flatMap(command -> command.written().words().stream())
                .anyMatch(word -> word.isLiteral() && word.assignedName().equals(variable));
    }

    /** Options change which files {@code cp} and {@code mv} touch. */
    private static Optional<String> copyWithOptions(SimpleCommand command) {
        Program program = command.program();
        return program.access() == Program.FileAccess.READS_AND_WRITES ? program.neverAllowed() : Optional.empty();
    }
}
