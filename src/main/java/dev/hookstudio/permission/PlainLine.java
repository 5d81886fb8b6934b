package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.quote;

import dev.hookstudio.shell.Redirection;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A plain line is simple commands with fixed words. In any other, even {@code head} needs a rule. */
final class PlainLine {
    private static final Pattern SPECIAL = Pattern.compile("[!\\[\\]{}$]|[^\\x00-\\x7F]|^[=~]|=~");

    private PlainLine() {}

    /** The first thing that keeps a line from being plain, as a phrase. */
    static Optional<String> exception(ShellLine line) {
        return Stream.of(
                        line.constructs().stream()
                                .map(construct -> construct.feature().phrase()),
                        joiners(line),
                        line.commands().stream().flatMap(PlainLine::exceptions))
                .flatMap(phrases -> phrases)
                .findFirst();
    }

    private static Stream<String> joiners(ShellLine line) {
        int end = line.text().stripTrailing().length();
        return line.operators().stream()
                .filter(joiner -> joiner.symbol().equals("|&") || joiner.span().end() == end)
                .map(joiner -> (joiner.span().end() == end ? "a final " : "") + quote(joiner.symbol()));
    }

    private static Stream<String> exceptions(ShellCommand command) {
        List<ShellWord> words = command.words();
        return Stream.of(
                        words.stream()
                                .limit(1)
                                .filter(first ->
                                        first.isAssignment() || first.raw().equals("time"))
                                .map(first -> quote(first.raw())),
                        command.redirections().stream()
                                .filter(PlainLine::isUnusual)
                                .map(one -> one.isHereDocument() ? "a here-document" : quote(one.operator())),
                        command.wordsAndTargets()
                                .filter(word -> !word.isLiteral()
                                        || SPECIAL.matcher(word.bare()).find())
                                .map(word -> (word.isLiteral() ? "the unquoted " : "") + quote(word.raw())))
                .flatMap(phrases -> phrases);
    }

    private static boolean isUnusual(Redirection redirection) {
        return !List.of("<", ">", ">>", ">&").contains(redirection.operator());
    }
}
