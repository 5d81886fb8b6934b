package dev.hookstudio.shell;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.text.Span;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One word of a command line.
 *
 * @param text without quotes and escapes; variables and substitutions stay as written
 * @param raw as written
 */
public record ShellWord(String text, String raw, Span span, List<WordPart> parts) {
    private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*+)\\+?=");
    private static final Pattern BRACE_LIST =
            Pattern.compile("\\{[^{},.]*+(?:\\.(?!\\.)[^{},.]*+)*+(?:,|\\.\\.)[^{}]*+}");

    /** A word that is known by its value alone, such as one that a variable stands for. */
    public static ShellWord literal(String text, Span span) {
        var part = new WordPart(WordPart.PartKind.LITERAL, WordPart.Quoting.NONE, text, span);
        return new ShellWord(text, text, span, List.of(part));
    }

    /** The words without their quotes, with one space between them. */
    public static String texts(List<ShellWord> words) {
        return joined(words, ShellWord::text);
    }

    /** The words as written, with one space between them. */
    public static String raws(List<ShellWord> words) {
        return joined(words, ShellWord::raw);
    }

    private static String joined(List<ShellWord> words, Function<ShellWord, String> spelling) {
        var joined = new StringJoiner(" ");
        for (ShellWord word : words) {
            joined.add(spelling.apply(word));
        }
        return joined.toString();
    }

    /** Whether it has neither a variable, nor a substitution, nor arithmetic. */
    public boolean isLiteral() {
        return !hasPart(part -> !part.isLiteral());
    }

    /** Whether a program gets exactly its text, but for a leading tilde. */
    public boolean isFixed() {
        return isLiteral() && !hasGlob() && !hasBraceList();
    }

    public boolean isQuoted() {
        return hasPart(part -> part.quoting() != WordPart.Quoting.NONE);
    }

    public boolean hasPart(Predicate<WordPart> test) {
        for (WordPart part : parts) {
            if (test.test(part)) {
                return true;
            }
        }
        return false;
    }

    public boolean hasGlob() {
        String bare = bare();
        int bracket = bare.indexOf('[');
        return bare.contains("*") || bare.contains("?") || (bracket >= 0 && bracket < bare.length() - 1);
    }

    /** Whether the shell makes several words of it, as of <code>a.{ts,js}</code>. */
    public boolean hasBraceList() {
        return raw.indexOf('{') >= 0 && BRACE_LIST.matcher(bare()).find();
    }

    /** Whether it has the form {@code NAME=value}. That assigns only before a command's program. */
    public boolean isAssignment() {
        return raw.contains("=") && !assignedName().isEmpty();
    }

    /** The {@code NAME} of {@code NAME=value}; else empty. */
    public String assignedName() {
        Matcher assignment = ASSIGNMENT.matcher(raw);
        return assignment.lookingAt() ? assignment.group(1) : "";
    }

    /** Its text outside quotes, with an underscore for each other part. */
    public String bare() {
        return parts.size() == 1 && parts.get(0).isBare()
                ? text
                : parts.stream().map(part -> part.isBare() ? part.text() : "_").collect(joining());
    }
}
