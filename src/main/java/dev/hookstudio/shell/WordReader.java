package dev.hookstudio.shell;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.shell.WordPart.PartKind;
import dev.hookstudio.shell.WordPart.Quoting;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads words: their quotes, variables and substitutions. */
final class WordReader {
    private static final String ENDS_WORD = " \t\r\n;&|()<>";
    private static final String SPECIAL_VARIABLES = "?!#$@*-0123456789";

    private final ShellCursor cursor;
    private final Consumer<Character> commandsUpTo;
    /** Up to here, doubled brackets are known not to be arithmetic. It keeps a long run of them cheap. */
    private int noArithmeticBefore;

    /** @param commandsUpTo reads the commands of a substitution, up to the given closing character */
    WordReader(ShellCursor cursor, Consumer<Character> commandsUpTo) {
        this.cursor = cursor;
        this.commandsUpTo = commandsUpTo;
    }

    /** @param closing ends the list that the word is in */
    ShellWord word(char closing) {
        int start = cursor.at();
        List<WordPart> parts = new ArrayList<>(1);
        while (cursor.isBefore(closing)) {
            char c = cursor.peek(0);
            if (cursor.sees("<(") || cursor.sees(">(")) {
                parts.add(substitution(PartKind.PROCESS_SUBSTITUTION, Quoting.NONE, 2, ')'));
            } else if (c == '(' && parts.size() == 1 && parts.get(0).text().matches("\\w++\\+?=")) {
                array(parts);
            } else if (ENDS_WORD.indexOf(c) >= 0) {
                break;
            } else {
                unquoted(parts, closing);
            }
        }
        Span span = cursor.since(start);
        String text = parts.size() == 1
                ? parts.get(0).text()
                : parts.stream().map(WordPart::text).collect(joining());
        return new ShellWord(text, span.of(cursor.text), span, List.copyOf(parts));
    }

    /** Reads what the shell takes as if it stood in double quotes, and stops before the closing character. */
    List<WordPart> doubleQuoted(char closing) {
        List<WordPart> parts = new ArrayList<>();
        while (cursor.isBefore(closing)) {
            parts.add(seesExpansion() ? expansion(Quoting.DOUBLE) : quotedText(closing));
        }
        return parts;
    }

    /** Passes {@code (( … ))}. Returns false, and stays, if the brackets do not close together: they are subshells. */
    boolean arithmetic(int opening) {
        int first = cursor.at() + opening;
        if (first < noArithmeticBefore) {
            return false;
        }
        int end = first;
        for (int open = 2; end < cursor.text.length() && open > 1; end++) {
            char c = cursor.text.charAt(end);
            open += c == '(' ? 1 : c == ')' ? -1 : 0;
        }
        if (!cursor.text.startsWith(")", end)) {
            noArithmeticBefore = end;
            return false;
        }
        int last = end + 1;
        cursor.moveTo(first);
        cursor.nested(() -> {
            while (cursor.at() < last) {
                passOne();
            }
        });
        return true;
    }

    private void unquoted(List<WordPart> parts, char closing) {
        int start = cursor.at();
        if (cursor.sees("'") || cursor.sees("$'")) {
            parts.add(singleQuoted());
        } else if (cursor.sees("\"")) {
            cursor.skip(1);
            List<WordPart> inner = doubleQuoted('"');
            parts.addAll(inner.isEmpty() ? List.of(literal(Quoting.DOUBLE, "", cursor.at())) : inner);
            cursor.close(start);
        } else if (cursor.sees("\\\n")) {
            cursor.skip(2);
            cursor.note(Construct.Feature.NEWLINE, cursor.since(start));
        } else if (cursor.sees("\\")) {
            cursor.skip(2);
            parts.add(literal(Quoting.BACKSLASH, cursor.text.substring(start + 1, cursor.at()), start));
        } else if (seesExpansion()) {
            parts.add(expansion(Quoting.NONE));
        } else {
            do {
                cursor.skip(1);
            } while (cursor.isBefore(closing)
                    && ENDS_WORD.indexOf(cursor.peek(0)) < 0
                    && "'\"\\".indexOf(cursor.peek(0)) < 0
                    && !cursor.sees("$'")
                    && !seesExpansion());
            parts.add(literal(Quoting.NONE, cursor.text.substring(start, cursor.at()), start));
        }
    }

    /** The values of {@code name=(a b)} belong to the assignment's word. */
    private void array(List<WordPart> parts) {
        int start = cursor.at();
        while (cursor.isBefore(')')) {
            unquoted(parts, ')');
        }
        int end = cursor.at();
        cursor.close(start);
        parts.add(literal(Quoting.NONE, cursor.text.substring(end, cursor.at()), end));
    }

    private WordPart singleQuoted() {
        int opening = cursor.at();
        boolean escapes = cursor.sees("$");
        cursor.skip(escapes ? 2 : 1);
        int start = cursor.at();
        var value = new StringBuilder();
        for (; cursor.isBefore('\''); cursor.skip(1)) {
            if (escapes && cursor.sees("\\") && cursor.peek(1) != ShellCursor.END) {
                cursor.skip(1);
                int control = "ntr".indexOf(cursor.peek(0));
                value.append(control < 0 ? cursor.peek(0) : "\n\t\r".charAt(control));
            } else {
                value.append(cursor.peek(0));
            }
        }
        WordPart part = literal(escapes ? Quoting.ANSI_C : Quoting.SINGLE, value.toString(), start);
        cursor.close(opening);
        return part;
    }

    private WordPart quotedText(char closing) {
        int start = cursor.at();
        var value = new StringBuilder();
        while (cursor.isBefore(closing) && !seesExpansion()) {
            if (cursor.peek(0) == '\\' && "$`\"\\\n".indexOf(cursor.peek(1)) >= 0) {
                value.append(cursor.peek(1) == '\n' ? "" : cursor.peek(1));
                cursor.skip(2);
            } else {
                value.append(cursor.peek(0));
                cursor.skip(1);
            }
        }
        return literal(Quoting.DOUBLE, value.toString(), start);
    }

    private boolean seesExpansion() {
        char next = cursor.peek(1);
        return cursor.peek(0) == '`'
                || (cursor.peek(0) == '$'
                        && (next == '(' || next == '{' || isInName(next) || SPECIAL_VARIABLES.indexOf(next) >= 0));
    }

    private WordPart expansion(Quoting quoting) {
        int start = cursor.at();
        if (cursor.sees("$((") && arithmetic(3)) {
            return asWritten(PartKind.ARITHMETIC, quoting, start);
        } else if (cursor.sees("$(")) {
            return substitution(PartKind.SUBSTITUTION, quoting, 2, ')');
        } else if (cursor.sees("`")) {
            return substitution(PartKind.SUBSTITUTION, quoting, 1, '`');
        } else if (cursor.sees("${")) {
            cursor.skip(2);
            cursor.nested(() -> {
                while (cursor.isBefore('}')) {
                    passOne();
                }
            });
            cursor.close(start);
            return asWritten(PartKind.BRACED_VARIABLE, quoting, start);
        }
        boolean named = SPECIAL_VARIABLES.indexOf(cursor.peek(1)) < 0;
        cursor.skip(2);
        while (named && isInName(cursor.peek(0))) {
            cursor.skip(1);
        }
        return asWritten(PartKind.VARIABLE, quoting, start);
    }

    /** Passes a character or an expansion inside another expansion, so that substitutions there are found. */
    private void passOne() {
        if (seesExpansion()) {
            expansion(Quoting.NONE);
        } else {
            cursor.skip(cursor.sees("\\") ? 2 : 1);
        }
    }

    private WordPart substitution(PartKind kind, Quoting quoting, int opening, char closing) {
        int start = cursor.at();
        cursor.skip(opening);
        commandsUpTo.accept(closing);
        cursor.close(start);
        cursor.note(Construct.Feature.SUBSTITUTION, cursor.since(start));
        return asWritten(kind, quoting, start);
    }

    private WordPart literal(Quoting quoting, String value, int start) {
        return new WordPart(PartKind.LITERAL, quoting, value, cursor.since(start));
    }

    private WordPart asWritten(PartKind kind, Quoting quoting, int start) {
        return new WordPart(kind, quoting, cursor.text.substring(start, cursor.at()), cursor.since(start));
    }

    private static boolean isInName(char c) {
        return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
    }
}
