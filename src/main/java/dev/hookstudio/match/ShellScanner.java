package dev.hookstudio.match;

import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Splits shell text in one pass. It never fails: whatever is left open runs to the end. */
final class ShellScanner {
    private static final Set<String> KEYWORDS =
            Set.of("if", "then", "elif", "else", "fi", "while", "until", "do", "done", "{", "}", "!", "esac");
    private static final char NONE = '\uFFFF';

    private record HereDocument(String delimiter, boolean quoted) {}

    private final String text;
    private final List<Shell.Command> commands = new ArrayList<>();
    private final List<HereDocument> hereDocuments = new ArrayList<>();
    private int at;
    private int depth;
    private boolean dynamic;
    private boolean substitutes;

    ShellScanner(String text) {
        this.text = text;
    }

    Shell scan() {
        list(NONE);
        return new Shell(List.copyOf(commands), dynamic, substitutes);
    }

    /** Reads commands up to a closing char, and past it. */
    private void list(char closing) {
        if (++depth > Json.MAX_DEPTH) {
            dynamic = true;
            at = text.length();
        }
        List<Shell.Word> words = new ArrayList<>();
        List<Shell.Word> redirects = new ArrayList<>();
        while (at < text.length() && peek(0) != closing) {
            char c = peek(0);
            if (c == ' ' || c == '\t' || c == '\r') {
                at++;
            } else if (c == '\\' && peek(1) == '\n') {
                at += 2;
            } else if (c == '#') {
                at = lineEnd();
            } else if (((c == '<' || c == '>') && peek(1) != '(') || (c == '&' && peek(1) == '>')) {
                redirects.add(redirection(closing));
            } else if (";&|()\n".indexOf(c) >= 0) {
                at++;
                finish(words, redirects);
                if (c == '(') {
                    list(')');
                } else if (c == '\n') {
                    hereDocuments();
                }
            } else {
                Shell.Word word = word(closing);
                boolean descriptor =
                        (peek(0) == '>' || peek(0) == '<') && word.raw().matches("\\d+");
                if (!descriptor && !(words.isEmpty() && KEYWORDS.contains(word.raw()))) {
                    words.add(word);
                }
            }
        }
        finish(words, redirects);
        at++;
        depth--;
    }

    private void finish(List<Shell.Word> words, List<Shell.Word> redirects) {
        if (!words.isEmpty() || !redirects.isEmpty()) {
            var command = new Shell.Command(List.copyOf(words), List.copyOf(redirects));
            String program = command.unwrapped().stream()
                    .findFirst()
                    .map(Shell.Word::raw)
                    .orElse("");
            dynamic |= program.equals("for")
                    || (!program.startsWith("'") && (program.contains("$") || program.contains("`")));
            commands.add(command);
        }
        words.clear();
        redirects.clear();
    }

    private Shell.Word redirection(char closing) {
        int start = at;
        while ("<>&".indexOf(peek(0)) >= 0 || (peek(0) == '|' && peek(-1) == '>')) {
            at++;
        }
        boolean here = text.substring(start, at).equals("<<");
        at += here && peek(0) == '-' ? 1 : 0;
        while (peek(0) == ' ' || peek(0) == '\t') {
            at++;
        }
        Shell.Word target = word(closing);
        if (here) {
            hereDocuments.add(new HereDocument(target.text(), !target.raw().equals(target.text())));
        }
        return target;
    }

    /** The body of a here-document is text, but unless its delimiter is quoted, substitutions in it run. */
    private void hereDocuments() {
        List<HereDocument> pending = List.copyOf(hereDocuments);
        hereDocuments.clear();
        for (HereDocument document : pending) {
            while (at < text.length()) {
                int end = lineEnd();
                boolean last = text.substring(at, end).strip().equals(document.delimiter());
                if (last || document.quoted()) {
                    at = end + 1;
                } else {
                    quoted('\n', new StringBuilder());
                }
                if (last) {
                    break;
                }
            }
        }
    }

    private Shell.Word word(char closing) {
        int start = at;
        StringBuilder value = new StringBuilder();
        while (at < text.length() && peek(0) != closing) {
            char c = peek(0);
            if ((c == '<' || c == '>') && peek(1) == '(') {
                substitution(2, ')', value);
            } else if (" \t\r\n;&|()<>".indexOf(c) >= 0) {
                break;
            } else if (c == '\'') {
                int end = text.indexOf('\'', at + 1);
                value.append(text, at + 1, end < 0 ? text.length() : end);
                at = end < 0 ? text.length() : end + 1;
            } else if (c == '$' && peek(1) == '\'') {
                for (at += 2; at < text.length() && peek(0) != '\''; at++) {
                    at += peek(0) == '\\' ? 1 : 0;
                    value.append(peek(0));
                }
                at++;
            } else if (c == '"') {
                at++;
                quoted('"', value);
            } else if (c == '\\') {
                value.append(peek(1) == '\n' || peek(1) == NONE ? "" : peek(1));
                at += 2;
            } else {
                expansionOrChar(value);
            }
        }
        var span = new Span(Math.min(start, text.length()), Math.min(at, text.length()));
        return new Shell.Word(value.toString(), span.of(text), span);
    }

    private void quoted(char closing, StringBuilder value) {
        while (at < text.length() && peek(0) != closing) {
            if (peek(0) == '\\' && "$`\"\\".indexOf(peek(1)) >= 0) {
                value.append(peek(1));
                at += 2;
            } else {
                expansionOrChar(value);
            }
        }
        at++;
    }

    private void expansionOrChar(StringBuilder value) {
        if (text.startsWith("$((", at)) {
            int end = text.indexOf("))", at);
            int start = at;
            at = end < 0 ? text.length() : end + 2;
            value.append(text, start, at);
        } else if (text.startsWith("$(", at)) {
            substitution(2, ')', value);
        } else if (peek(0) == '`') {
            substitution(1, '`', value);
        } else {
            value.append(text.charAt(at++));
        }
    }

    private void substitution(int opening, char closing, StringBuilder value) {
        int start = at;
        substitutes = true;
        at += opening;
        list(closing);
        value.append(text, start, Math.min(at, text.length()));
    }

    private int lineEnd() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }

    private char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : NONE;
    }
}
