package dev.hookstudio.match;

import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Splits shell text in one pass. It never fails: whatever is left open runs to the end. */
final class ShellScanner {
    private static final Map<String, ScannedShell.Construct> OPENERS = Map.of(
            "if", ScannedShell.Construct.IF,
            "{", ScannedShell.Construct.BRACES,
            "while", ScannedShell.Construct.OTHER_CONTROL,
            "until", ScannedShell.Construct.OTHER_CONTROL,
            "!", ScannedShell.Construct.OTHER_CONTROL,
            "esac", ScannedShell.Construct.OTHER_CONTROL);
    private static final Set<String> KEYWORDS = Set.of("then", "elif", "else", "fi", "do", "done", "}");
    private static final char NONE = '\uFFFF';

    private record HereDocument(String delimiter, boolean quoted) {}

    private final String text;
    private final List<ScannedShell.Command> commands = new ArrayList<>();
    private final List<HereDocument> hereDocuments = new ArrayList<>();
    private int at;
    private int depth;
    private List<Integer> subshells = List.of();
    private int arithmeticEnd;
    private final Set<ScannedShell.Construct> constructs = EnumSet.noneOf(ScannedShell.Construct.class);
    private int substitutions;
    /** How many variables have been passed, leaving out those inside substitutions. */
    private int variables;

    ShellScanner(String text) {
        this.text = text;
    }

    ScannedShell scan() {
        list(NONE);
        return new ScannedShell(Collections.unmodifiableList(commands), Collections.unmodifiableSet(constructs));
    }

    /** Reads commands up to a closing char, and past it. */
    private void list(char closing) {
        if (++depth > Json.MAX_DEPTH) {
            constructs.add(ScannedShell.Construct.TOO_DEEP);
            at = text.length();
        }
        List<Integer> outer = subshells;
        if (closing != NONE) {
            subshells = Stream.concat(outer.stream(), Stream.of(at)).toList();
        }
        List<ScannedShell.Word> words = new ArrayList<>();
        List<ScannedShell.Redirection> redirects = new ArrayList<>();
        while (at < text.length() && peek(0) != closing) {
            char c = peek(0);
            if (c == ' ' || c == '\t' || c == '\r') {
                at++;
            } else if (c == '\\' && peek(1) == '\n') {
                at += 2;
            } else if (c == '#') {
                constructs.add(ScannedShell.Construct.COMMENT);
                at = lineEnd();
            } else if (((c == '<' || c == '>') && peek(1) != '(') || (c == '&' && peek(1) == '>')) {
                redirects.add(redirection(closing));
            } else if (c == '(' && peek(1) == '(' && isArithmetic()) {
                constructs.add(ScannedShell.Construct.OTHER_CONTROL);
                at = arithmeticEnd;
            } else if (";&|()\n".indexOf(c) >= 0) {
                if ((c == '&' || c == '|') && peek(1) == '&') {
                    at++;
                } else if (c == '&') {
                    constructs.add(ScannedShell.Construct.BACKGROUND);
                }
                at++;
                finish(words, redirects);
                if (c == '(') {
                    constructs.add(ScannedShell.Construct.SUBSHELL);
                    list(')');
                } else if (c == ')') {
                    constructs.add(ScannedShell.Construct.OTHER_CONTROL);
                } else if (c == '\n') {
                    hereDocuments();
                }
            } else {
                ScannedShell.Word word = word(closing);
                boolean descriptor =
                        (peek(0) == '>' || peek(0) == '<') && word.raw().chars().allMatch(Character::isDigit);
                if (words.isEmpty() && OPENERS.containsKey(word.raw())) {
                    constructs.add(OPENERS.get(word.raw()));
                } else if (!descriptor && !(words.isEmpty() && KEYWORDS.contains(word.raw()))) {
                    words.add(word);
                }
            }
        }
        finish(words, redirects);
        if (closing != NONE && at >= text.length()) {
            constructs.add(ScannedShell.Construct.UNCLOSED);
        }
        at++;
        depth--;
        subshells = outer;
    }

    /** Two opening brackets are arithmetic if they close together, and else two subshells. */
    private boolean isArithmetic() {
        if (at < arithmeticEnd) {
            return false;
        }
        int open = 2;
        for (arithmeticEnd = at + 2; arithmeticEnd < text.length() && open > 1; arithmeticEnd++) {
            char c = text.charAt(arithmeticEnd);
            if (c == '`' || (c == '$' && text.startsWith("(", arithmeticEnd + 1))) {
                return false;
            }
            open += c == '(' ? 1 : c == ')' ? -1 : 0;
        }
        return text.startsWith(")", arithmeticEnd++);
    }

    private void finish(List<ScannedShell.Word> words, List<ScannedShell.Redirection> redirects) {
        if (!words.isEmpty() || !redirects.isEmpty()) {
            var command =
                    new ScannedShell.Command(List.copyOf(words), List.copyOf(redirects), substitutions > 0, subshells);
            List<ScannedShell.Word> unwrapped = command.unwrapped();
            String program = unwrapped.isEmpty() ? "" : unwrapped.get(0).raw();
            if (program.equals("for")) {
                constructs.add(ScannedShell.Construct.FOR);
            } else if (!program.startsWith("'") && (program.contains("$") || program.contains("`"))) {
                constructs.add(ScannedShell.Construct.COMPUTED_PROGRAM);
            }
            commands.add(command);
        }
        words.clear();
        redirects.clear();
    }

    private ScannedShell.Redirection redirection(char closing) {
        int start = at;
        while ("<>&".indexOf(peek(0)) >= 0 || (peek(0) == '|' && peek(-1) == '>')) {
            at++;
        }
        String operator = text.substring(start, at);
        boolean here = operator.equals("<<");
        at += here && peek(0) == '-' ? 1 : 0;
        while (peek(0) == ' ' || peek(0) == '\t') {
            at++;
        }
        ScannedShell.Word target = word(closing);
        if (here) {
            hereDocuments.add(new HereDocument(target.text(), !target.raw().equals(target.text())));
        }
        return new ScannedShell.Redirection(operator, target);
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

    private ScannedShell.Word word(char closing) {
        int start = at;

        int variablesBefore = variables;
        boolean braceOpen = false;
        Set<ScannedShell.Expansion> expansions = EnumSet.noneOf(ScannedShell.Expansion.class);
        StringBuilder value = new StringBuilder();
        while (at < text.length() && peek(0) != closing) {
            char c = peek(0);
            if ((c == '<' || c == '>') && peek(1) == '(') {
                substitution(2, ')', false, value);
            } else if (" \t\r\n;&|()<>".indexOf(c) >= 0) {
                break;
            } else if (c == '\'') {
                int end = text.indexOf('\'', at + 1);
                value.append(text, at + 1, end < 0 ? text.length() : end);
                at = end < 0 ? text.length() : end + 1;
                if (end < 0) {
                    constructs.add(ScannedShell.Construct.UNCLOSED);
                }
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
                if (c == '*' || c == '?' || (c == '[' && peek(1) != ' ')) {
                    expansions.add(ScannedShell.Expansion.GLOB);
                } else if (braceOpen && (c == ',' || (c == '.' && peek(1) == '.'))) {
                    expansions.add(ScannedShell.Expansion.BRACES);
                }
                braceOpen = c == '{' || (braceOpen && c != '}');
                expansionOrChar(false, value);
            }
        }
        if (variables > variablesBefore) {
            expansions.add(ScannedShell.Expansion.VARIABLE);
        }
        var span = new Span(Math.min(start, text.length()), Math.min(at, text.length()));
        return new ScannedShell.Word(value.toString(), span.of(text), span, expansions);
    }

    private void quoted(char closing, StringBuilder value) {
        while (at < text.length() && peek(0) != closing) {
            if (peek(0) == '\\' && "$`\"\\".indexOf(peek(1)) >= 0) {
                value.append(peek(1));
                at += 2;
            } else {
                expansionOrChar(true, value);
            }
        }
        if (at >= text.length()) {
            constructs.add(ScannedShell.Construct.UNCLOSED);
        }
        at++;
    }

    private void expansionOrChar(boolean inQuotes, StringBuilder value) {
        if (text.startsWith("$((", at)) {
            constructs.add(ScannedShell.Construct.OTHER_CONTROL);
            int end = text.indexOf("))", at);
            int start = at;
            at = end < 0 ? text.length() : end + 2;
            value.append(text, start, at);
        } else if (text.startsWith("$(", at)) {
            substitution(2, ')', inQuotes, value);
        } else if (peek(0) == '`') {
            substitution(1, '`', false, value);
        } else {
            if (peek(0) == '$' && (Character.isLetterOrDigit(peek(1)) || "_{?!#$@*-".indexOf(peek(1)) >= 0)) {
                variables++;
            }
            value.append(text.charAt(at++));
        }
    }

    private void substitution(int opening, char closing, boolean inQuotes, StringBuilder value) {
        int start = at;
        int commandsBefore = commands.size();
        int variablesBefore = variables;
        at += opening;
        substitutions++;
        list(closing);
        substitutions--;
        variables = variablesBefore;
        boolean spelled = inQuotes && commands.size() == commandsBefore + 1 && spellsText(commands.get(commandsBefore));
        constructs.add(spelled ? ScannedShell.Construct.SPELLED_TEXT : ScannedShell.Construct.SUBSTITUTION);
        value.append(text, start, Math.min(at, text.length()));
    }

    private static boolean spellsText(ScannedShell.Command command) {
        if (command.words().size() != 1
                || !command.words().get(0).raw().equals("cat")
                || command.redirections().size() != 1) {
            return false;
        }
        ScannedShell.Redirection only = command.redirections().get(0);
        return only.operator().equals("<<")
                && !only.target().raw().equals(only.target().text());
    }

    private int lineEnd() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }

    private char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : NONE;
    }
}
