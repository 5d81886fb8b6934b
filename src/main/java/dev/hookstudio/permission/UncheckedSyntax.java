package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.quote;

import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.Redirection;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.WordPart;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the syntax at which Claude Code gives up checking a line. Only a rule for the exact line then allows it, and
 * rules for paths do not reach into it.
 */
final class UncheckedSyntax {
    private static final Set<Construct.Feature> CONSTRUCTS = EnumSet.of(
            Construct.Feature.GROUP,
            Construct.Feature.CASE,
            Construct.Feature.FUNCTION,
            Construct.Feature.ARITHMETIC,
            Construct.Feature.UNCLOSED);
    private static final Pattern BRACE_LIST = Pattern.compile("\\{[^\\s,.]*+(?:\\.(?!\\.)[^\\s,.]*+)*+(?:,|\\.\\.)");
    private static final Pattern LIKE_AN_OPTION = Pattern.compile("-++\\w");
    private static final Pattern COMMENT_NEXT = Pattern.compile("[ \\t]++#");
    private static final Pattern SPELLED_TEXT = Pattern.compile("\\$\\(cat <<-? *+['\"\\\\]");

    private final ShellLine line;
    /** The variables that the line has set so far. */
    private final Set<String> assigned = new HashSet<>();
    /** Those of them whose value is written out in the line. */
    private final Set<String> spelledOut = new HashSet<>(Set.of("HOME"));

    private UncheckedSyntax(ShellLine line) {
        this.line = line;
    }

    /** The first such syntax, as a phrase. */
    static Optional<String> in(ShellLine line) {
        return UncheckedText.in(line.text()).or(new UncheckedSyntax(line)::first);
    }

    /** Whether it is {@code $(cat <<'E' … E)}, which is only a way to write a text. */
    static boolean spellsText(WordPart part) {
        return part.quoting() == WordPart.Quoting.DOUBLE
                && SPELLED_TEXT.matcher(part.text()).lookingAt()
                && !part.isLiteral();
    }

    private Optional<String> first() {
        for (Construct construct : line.constructs()) {
            if (CONSTRUCTS.contains(construct.feature())) {
                return Optional.of(construct.feature().phrase());
            }
        }
        return joiner().or(() -> First.of(line.commands(), this::command))
                .or(() -> First.of(line.otherWords(), this::loopWord));
    }

    private Optional<String> joiner() {
        List<ShellLine.Joiner> joiners = line.operators();
        for (int i = 0; i < joiners.size(); i++) {
            ShellLine.Joiner joiner = joiners.get(i);
            int next = i + 1 < joiners.size()
                    ? joiners.get(i + 1).span().start()
                    : line.text().length();
            boolean empty = joiner.span().end() <= next
                    && line.text().substring(joiner.span().end(), next).isBlank();
            if (empty && (i + 1 < joiners.size() || List.of("&&", "||", "|").contains(joiner.symbol()))) {
                return Optional.of(quote(joiner.symbol()) + " with no command after it");
            }
        }
        return Optional.empty();
    }

    private Optional<String> command(ShellCommand command) {
        List<ShellWord> words = command.words();
        if (words.isEmpty()) {
            return Optional.of(
                    "the redirection " + quote(command.span().of(line.text())) + " without a simple command");
        } else if (command.substituted() && command.joinedBy().equals(";")) {
            return Optional.of("a ; inside a substitution");
        }
        int assignments = ShellCommand.assignments(words);
        Optional<String> found = First.of(
                        words.subList(0, assignments), word -> assignment(word, assignments == words.size()))
                .or(() -> First.of(words.subList(assignments, words.size()), this::word))
                .or(() -> First.of(command.redirections(), redirection -> redirection(command, redirection)));
        remember(words, assignments == words.size() || words.get(0).text().equals("export"));
        return found;
    }

    private void remember(List<ShellWord> words, boolean assigns) {
        for (ShellWord word : words) {
            if (assigns && word.isAssignment()) {
                (word.isLiteral() ? spelledOut : assigned).add(word.assignedName());
            } else if (words.get(0).text().equals("read")) {
                assigned.add(word.text());
            }
        }
    }

    private Optional<String> assignment(ShellWord word, boolean alone) {
        boolean likeAVariable = alone && word.isLiteral() && word.text().matches("\\w++=[A-Za-z_]\\w*+");
        if (likeAVariable || word.assignedName().equals("IFS")) {
            return Optional.of("the assignment " + quote(word.raw()));
        }
        WordPart last = word.parts().get(word.parts().size() - 1);
        boolean wholeValue = word.raw().equals(word.assignedName() + "=" + last.text());
        return wholeValue && (last.kind() == WordPart.PartKind.SUBSTITUTION || isKnownVariable(last))
                ? Optional.empty()
                : word(word);
    }

    private Optional<String> loopWord(ShellWord word) {
        boolean substitution = word.parts().size() == 1 && word.parts().get(0).kind() == WordPart.PartKind.SUBSTITUTION;
        return BuiltIns.VARIABLES_NEVER_SET.contains(word.raw())
                ? Optional.of("a loop that sets " + word.raw())
                : substitution ? Optional.empty() : word(word);
    }

    private Optional<String> redirection(ShellCommand command, Redirection redirection) {
        return redirection.isHereDocument()
                ? hereDocument(command, redirection)
                : word(redirection.target()).or(() -> afterRedirection(command, redirection));
    }

    /** Claude Code's parser takes what follows a redirection for a second target. */
    private Optional<String> afterRedirection(ShellCommand command, Redirection redirection) {
        int end = redirection.span().end();
        String shown = quote(redirection.span().of(line.text()));
        List<ShellWord> words = command.words();
        if (redirection.operator().endsWith("&") && redirection.target().raw().equals("-")) {
            return Optional.of(shown);
        }
        boolean amidWords = words.get(0).span().start() < end
                && words.get(words.size() - 1).span().start() > end;
        return amidWords
                        || COMMENT_NEXT
                                .matcher(line.text())
                                .region(end, line.text().length())
                                .lookingAt()
                ? Optional.of("an argument or a comment after the redirection " + shown)
                : Optional.empty();
    }

    private Optional<String> hereDocument(ShellCommand command, Redirection redirection) {
        int end = redirection.span().end();
        int lineEnd = line.text().indexOf('\n', end);
        boolean joined = List.of("&&", "||", "|").contains(command.joinedBy());
        if (!redirection.target().isQuoted()) {
            return Optional.of(
                    "a here-document whose marker " + quote(redirection.target().raw()) + " is not in quotes");
        } else if (lineEnd < 0 || !line.text().substring(end, lineEnd).isBlank()) {
            return Optional.of("anything after a here-document's marker on the same line");
        }
        return joined && command.redirections().size() > 1
                ? Optional.of("a here-document with another redirection, after " + quote(command.joinedBy()))
                : Optional.empty();
    }

    private Optional<String> word(ShellWord word) {
        if (word.hasPart(WordPart::isBare)
                && word.text().contains("}")
                && BRACE_LIST.matcher(word.text()).find()) {
            return Optional.of("the braces in " + quote(word.raw()));
        } else if (word.bare().endsWith("$") || word.raw().equals("=")) {
            return Optional.of("the unquoted " + quote(word.raw()));
        }
        for (WordPart part : word.parts()) {
            if (!isChecked(part, word)) {
                return Optional.of(
                        part.isLiteral()
                                ? "the escape codes in " + quote(word.raw())
                                : quote(part.text()) + ", whose value is only known when it runs");
            }
        }
        return Optional.empty();
    }

    private boolean isChecked(WordPart part, ShellWord word) {
        return switch (part.kind()) {
            case LITERAL -> part.quoting() != WordPart.Quoting.ANSI_C;
            case VARIABLE -> spelledOut.contains(part.variable()) || (isKnownVariable(part) && isInText(part, word));
            case SUBSTITUTION -> spellsText(part) || isInText(part, word);
            case ARITHMETIC -> part.text().matches("\\$[-+*/%()\\d\\s]++");
            case BRACED_VARIABLE, PROCESS_SUBSTITUTION -> false;
        };
    }

    private boolean isKnownVariable(WordPart part) {
        String name = part.variable();
        return part.kind() == WordPart.PartKind.VARIABLE
                && (BuiltIns.VARIABLES_IN_TEXT.contains(name) || assigned.contains(name) || spelledOut.contains(name));
    }

    /** Whether it stands in double quotes, with enough text around it that it cannot become an option or a path. */
    private static boolean isInText(WordPart part, ShellWord word) {
        int around = word.parts().stream()
                .filter(other -> other.isLiteral() && other.quoting() == WordPart.Quoting.DOUBLE)
                .mapToInt(other -> other.text().length())
                .sum();
        return part.quoting() == WordPart.Quoting.DOUBLE
                && around > 1
                && !LIKE_AN_OPTION.matcher(word.text()).lookingAt();
    }
}
