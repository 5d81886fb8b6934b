package dev.hookstudio.shell;

import dev.hookstudio.shell.Construct.Feature;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Splits a line into commands, in one pass. It does not check that keywords are balanced. */
final class LineReader {
    private static final Map<String, Feature> OPENING_KEYWORDS = Map.of(
            "if", Feature.IF,
            "for", Feature.FOR,
            "select", Feature.FOR,
            "while", Feature.WHILE,
            "until", Feature.WHILE,
            "case", Feature.CASE,
            "function", Feature.FUNCTION,
            "{", Feature.GROUP,
            "!", Feature.NEGATION);
    private static final Set<String> INNER_KEYWORDS = Set.of("then", "elif", "else", "do");
    private static final Set<String> CLOSING_KEYWORDS = Set.of("fi", "done", "esac", "}");
    // In both lists a sign comes before those that it starts with.
    private static final List<String> OPERATORS = List.of("&&", "||", "|&", ";;&", ";;", ";&", ";", "|", "&", "\n");
    private static final List<String> REDIRECTIONS =
            List.of("<<<", "<<-", "<<", "<&", "<>", "<", "&>>", "&>", ">>", ">&", ">|", ">");

    /** What the next word is. */
    private enum Expected {
        COMMAND,
        LOOP_HEAD,
        CASE_HEAD,
        CASE_PATTERN,
        FUNCTION_NAME,
        /** Inside {@code [[ ]]}, where operators are words. */
        TEST
    }

    private final ShellCursor cursor;
    private final WordReader wordReader;
    private final List<ShellCommand> commands = new ArrayList<>();
    private final List<ShellWord> otherWords = new ArrayList<>();
    private final List<ShellLine.Joiner> operators = new ArrayList<>();
    private final List<ShellLine.HereDocument> hereDocuments = new ArrayList<>();
    private final List<Redirection> awaitingBodies = new ArrayList<>();
    private List<Integer> subshells = List.of();
    private int substitutions;
    private int openBlocks;

    LineReader(String text) {
        cursor = new ShellCursor(text);
        wordReader = new WordReader(cursor, closing -> {
            substitutions++;
            subshell(closing, "");
            substitutions--;
        });
    }

    ShellLine read() {
        new CommandList(ShellCursor.END, "").read();
        readBodies();
        return new ShellLine(
                cursor.text,
                List.copyOf(commands),
                List.copyOf(otherWords),
                List.copyOf(operators),
                List.copyOf(hereDocuments),
                List.copyOf(cursor.constructs));
    }

    private void subshell(char closing, String joinedBy) {
        List<Integer> outer = subshells;
        subshells = Stream.concat(outer.stream(), Stream.of(cursor.at())).toList();
        cursor.nested(new CommandList(closing, joinedBy)::read);
        subshells = outer;
    }

    private Optional<String> next(List<String> signs) {
        return "<>&|;\n".indexOf(cursor.peek(0)) < 0 || cursor.sees("<(") || cursor.sees(">(")
                ? Optional.empty()
                : signs.stream().filter(cursor::sees).findFirst();
    }

    /** The bodies of a line's here-documents follow that line. */
    private void readBodies() {
        List<Redirection> waiting = List.copyOf(awaitingBodies);
        awaitingBodies.clear();
        for (Redirection redirection : waiting) {
            ShellWord marker = redirection.target();
            int start = cursor.at();
            List<WordPart> expansions = new ArrayList<>();
            while (cursor.isBefore(ShellCursor.END) && !seesMarker(marker.text())) {
                if (marker.isQuoted()) {
                    cursor.moveTo(cursor.lineEnd());
                } else {
                    expansions.addAll(wordReader.doubleQuoted('\n'));
                }
                cursor.skip(1);
            }
            expansions.removeIf(WordPart::isLiteral);
            hereDocuments.add(new ShellLine.HereDocument(marker, cursor.since(start), List.copyOf(expansions)));
            cursor.moveTo(cursor.lineEnd() + 1);
        }
    }

    private boolean seesMarker(String marker) {
        return cursor.text.substring(cursor.at(), cursor.lineEnd()).strip().equals(marker);
    }

    /** The commands of the line, of one subshell or of one substitution. */
    private final class CommandList {
        private final char closing;
        private final List<ShellWord> words = new ArrayList<>();
        private final List<Redirection> redirections = new ArrayList<>();
        private Expected expected = Expected.COMMAND;
        private String joinedBy;
        /** Whether anything has come since the last operator, so that a newline would end it. */
        private boolean begun;

        CommandList(char closing, String joinedBy) {
            this.closing = closing;
            this.joinedBy = joinedBy;
        }

        void read() {
            while (cursor.isBefore(closing) || (expected == Expected.CASE_PATTERN && cursor.sees(")"))) {
                int start = cursor.at();
                if (" \t\r".indexOf(cursor.peek(0)) >= 0) {
                    cursor.skip(1);
                } else if (cursor.sees("\\\n")) {
                    cursor.skip(2);
                    cursor.note(Feature.NEWLINE, cursor.since(start));
                } else if (cursor.sees("#")) {
                    cursor.moveTo(cursor.lineEnd());
                    cursor.note(Feature.COMMENT, cursor.since(start));
                } else {
                    token(start);
                }
            }
            finishCommand();
        }

        private void token(int start) {
            Optional<String> redirection = next(REDIRECTIONS);
            Optional<String> operator = next(OPERATORS);
            if (expected == Expected.TEST && "&|()<>".indexOf(cursor.peek(0)) >= 0) {
                cursor.skip(cursor.sees("&&") || cursor.sees("||") ? 2 : 1);
                words.add(ShellWord.literal(cursor.since(start).of(cursor.text), cursor.since(start)));
            } else if (expected == Expected.CASE_PATTERN && "(|)".indexOf(cursor.peek(0)) >= 0) {
                expected = cursor.sees(")") ? Expected.COMMAND : expected;
                cursor.skip(1);
            } else if (redirection.isPresent()) {
                redirect(start, redirection.get());
            } else if (operator.isPresent()) {
                operator(operator.get());
                return;
            } else if (cursor.sees("(") || cursor.sees(")")) {
                bracket(start);
            } else {
                ShellWord word = wordReader.word(closing);
                Optional<String> after = next(REDIRECTIONS).filter(sign -> !sign.startsWith("&"));
                if (after.isPresent() && word.raw().chars().allMatch(Character::isDigit)) {
                    redirect(start, after.get());
                } else {
                    take(word);
                }
            }
            begun = true;
        }

        private void operator(String symbol) {
            int start = cursor.at();
            finishCommand();
            cursor.skip(symbol.length());
            Span span = cursor.since(start);
            if (begun || !symbol.equals("\n")) {
                operators.add(new ShellLine.Joiner(symbol, span, openBlocks > 0 || !subshells.isEmpty()));
                joinedBy = symbol;
            }
            begun = false;
            if (symbol.startsWith(";") && symbol.length() > 1) {
                expected = Expected.CASE_PATTERN;
            } else if (expected != Expected.CASE_PATTERN) {
                expected = Expected.COMMAND;
            }
            if (symbol.equals("&")) {
                cursor.note(Feature.BACKGROUND, span);
            } else if (symbol.equals("\n")) {
                cursor.note(Feature.NEWLINE, span);
                readBodies();
            }
        }

        private void bracket(int start) {
            if (cursor.sees("((") && wordReader.arithmetic(2)) {
                cursor.note(Feature.ARITHMETIC, cursor.since(start));
            } else if (cursor.sees("()")) {
                cursor.skip(2);
                cursor.note(Feature.FUNCTION, cursor.since(start));
                otherWords.addAll(words);
                words.clear();
            } else {
                boolean opens = cursor.sees("(");
                finishCommand();
                cursor.skip(1);
                cursor.note(opens ? Feature.SUBSHELL : Feature.UNCLOSED, cursor.since(start));
                if (opens) {
                    subshell(')', joinedBy);
                    cursor.close(start);
                }
            }
        }

        private void redirect(int start, String operator) {
            cursor.skip(operator.length());
            while (cursor.sees(" ") || cursor.sees("\t")) {
                cursor.skip(1);
            }
            var redirection = new Redirection(operator, wordReader.word(closing), cursor.since(start));
            redirections.add(redirection);
            if (redirection.isHereDocument()) {
                awaitingBodies.add(redirection);
            }
        }

        private void take(ShellWord word) {
            expected = switch (expected) {
                case COMMAND -> words.isEmpty() ? firstWord(word) : add(words, word, Expected.COMMAND);
                case TEST -> add(words, word, word.raw().equals("]]") ? Expected.COMMAND : expected);
                case LOOP_HEAD -> word.raw().equals("do") ? Expected.COMMAND : add(otherWords, word, expected);
                case CASE_HEAD -> word.raw().equals("in") ? Expected.CASE_PATTERN : add(otherWords, word, expected);
                case CASE_PATTERN -> word.raw().equals("esac") ? firstWord(word) : add(otherWords, word, expected);
                case FUNCTION_NAME -> add(otherWords, word, Expected.COMMAND);
            };
        }

        private Expected firstWord(ShellWord word) {
            Feature opened = OPENING_KEYWORDS.get(word.raw());
            if (CLOSING_KEYWORDS.contains(word.raw())) {
                openBlocks--;
                return Expected.COMMAND;
            } else if (opened == null) {
                return INNER_KEYWORDS.contains(word.raw())
                        ? Expected.COMMAND
                        : add(words, word, word.raw().equals("[[") ? Expected.TEST : Expected.COMMAND);
            }
            cursor.note(opened, word.span());
            openBlocks += opened == Feature.NEGATION || opened == Feature.FUNCTION ? 0 : 1;
            return switch (opened) {
                case FOR -> Expected.LOOP_HEAD;
                case CASE -> Expected.CASE_HEAD;
                case FUNCTION -> Expected.FUNCTION_NAME;
                default -> Expected.COMMAND;
            };
        }

        private Expected add(List<ShellWord> to, ShellWord word, Expected next) {
            to.add(word);
            return next;
        }

        private void finishCommand() {
            List<Span> spans = new ArrayList<>();
            words.forEach(word -> spans.add(word.span()));
            redirections.forEach(redirection -> spans.add(redirection.span()));
            if (!spans.isEmpty()) {
                spans.sort(Comparator.comparingInt(Span::start));
                var span = new Span(
                        spans.get(0).start(), spans.get(spans.size() - 1).end());
                commands.add(new ShellCommand(
                        List.copyOf(words), List.copyOf(redirections), span, joinedBy, substitutions > 0, subshells));
            }
            words.clear();
            redirections.clear();
        }
    }
}
