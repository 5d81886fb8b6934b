package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.quote;

import dev.hookstudio.shell.Redirection;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A plain line is simple commands with fixed words. In any other, even {@code head} needs a rule. */
final class PlainLine {
    private static final Pattern SPECIAL = Pattern.compile("[!\\[\\]{}$]|[^\\x00-\\x7F]|^[=~]|=~");

    private PlainLine() {}

    /** The first thing that keeps a line from being plain, as a phrase. */
    static Optional<String> exception(ShellLine line) {
        int end = line.text().stripTrailing().length();
        return First.of(line.constructs())
                .map(construct -> construct.feature().phrase())
                .or(() -> First.of(line.operators(), joiner -> joiner(joiner, end)))
                .or(() -> First.of(line.commands(), PlainLine::command));
    }

    private static Optional<String> joiner(ShellLine.Joiner joiner, int lineEnd) {
        if (joiner.span().end() == lineEnd) {
            return Optional.of("a final " + quote(joiner.symbol()));
        }
        return joiner.symbol().equals("|&") ? Optional.of(quote("|&")) : Optional.empty();
    }

    private static Optional<String> command(ShellCommand command) {
        return First.of(command.words())
                .filter(first -> first.isAssignment() || first.raw().equals("time"))
                .map(first -> quote(first.raw()))
                .or(() -> First.of(command.redirections(), PlainLine::redirection))
                .or(() -> First.of(command.words(), PlainLine::word))
                .or(() -> First.of(command.redirections(), redirection -> word(redirection.target())));
    }

    private static Optional<String> word(ShellWord word) {
        if (!word.isLiteral()) {
            return Optional.of(quote(word.raw()));
        }
        return SPECIAL.matcher(word.bare()).find()
                ? Optional.of("the unquoted " + quote(word.raw()))
                : Optional.empty();
    }

    private static Optional<String> redirection(Redirection redirection) {
        return List.of("<", ">", ">>", ">&").contains(redirection.operator())
                ? Optional.empty()
                : Optional.of(redirection.isHereDocument() ? "a here-document" : quote(redirection.operator()));
    }
}
