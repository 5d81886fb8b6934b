package dev.hookstudio.match;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The simple commands in a shell text, and the syntax that holds them together. */
public record ScannedShell(List<Command> commands, Set<Construct> constructs) {

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+");

    /** What a text has beyond simple commands in lists and pipes. */
    public enum Construct {
        SUBSHELL,
        BRACES,
        IF,
        FOR,
        /** {@code while}, {@code until}, {@code case}, {@code !} or {@code (( ))}. */
        OTHER_CONTROL,
        BACKGROUND,
        COMMENT,
        SUBSTITUTION,
        /** {@code "$(cat <<'E' … E)"}, which is only a way to write a literal text. */
        SPELLED_TEXT,
        COMPUTED_PROGRAM,
        UNCLOSED,
        /** The scan gave up, so commands are missing. */
        TOO_DEEP
    }

    /** The expansions that the shell would apply to a word. */
    public enum Expansion {
        VARIABLE,
        GLOB,
        BRACES
    }

    public record Redirection(String operator, Word target) {}

    /**
     * One word.
     *
     * @param text without its quotes; variables and substitutions stay as written
     */
    public record Word(String text, String raw, Span span, Set<Expansion> expansions) {

        public boolean has(Expansion expansion) {
            return expansions.contains(expansion);
        }

        public boolean isAssignment() {
            int end = nameEnd(raw, 0);
            return end > 0 && (raw.startsWith("=", end) || raw.startsWith("+=", end));
        }
    }

    /**
     * A command and its arguments, and apart from them its redirections.
     *
     * @param substituted whether it stands inside a substitution
     * @param subshells where the subshells and substitutions around it start, outermost first
     */
    public record Command(
            List<Word> words, List<Redirection> redirections, boolean substituted, List<Integer> subshells) {
        public List<Word> redirects() {
            return redirections.stream().map(Redirection::target).toList();
        }

        /** The words from the program on, past assignments and wrappers. */
        public List<Word> unwrapped() {
            List<Integer> starts = starts();
            return words.subList(starts.get(starts.size() - 1), words.size());
        }

        /** The {@link #unwrapped} words without their quotes. */
        public List<String> texts() {
            return unwrapped().stream().map(Word::text).toList();
        }

        /** The texts that a rule may match: with and without each wrapper, with and without quotes. */
        void addForms(List<String> forms) {
            for (int start : starts()) {
                forms.add(join(words, start, false));
                if (hasQuoting(words, start)) {
                    forms.add(join(words, start, true));
                }
            }
        }

        private List<Integer> starts() {
            List<Integer> starts = new ArrayList<>();
            starts.add(0);
            int at = 0;
            while (at < words.size() && starts.size() < Json.MAX_DEPTH) {
                while (at < words.size() && words.get(at).isAssignment()) {
                    at++;
                }
                if (at > 0) {
                    starts.add(at);
                }
                Wrapper wrapper =
                        at < words.size() ? Wrapper.named(words.get(at).text()) : null;
                if (wrapper == null || !wrapper.inIf()) {
                    break;
                }
                at = wrapper.skip(words, at);
                if (at == words.size()) {
                    break;
                }
            }
            return starts;
        }
    }

    public boolean has(Construct construct) {
        return constructs.contains(construct);
    }

    /** Whether what it runs cannot be told from the text. */
    public boolean dynamic() {
        return has(Construct.FOR) || has(Construct.COMPUTED_PROGRAM) || has(Construct.TOO_DEEP);
    }

    public boolean substitutes() {
        return has(Construct.SUBSTITUTION) || has(Construct.SPELLED_TEXT);
    }

    /** Joins the words from {@code start} on, with or without their quotes. */
    public static String join(List<Word> words, int start, boolean quoted) {
        return words.stream().skip(start).map(quoted ? Word::raw : Word::text).collect(joining(" "));
    }

    /** Whether the two ways to {@link #join} them differ. */
    public static boolean hasQuoting(List<Word> words, int start) {
        return words.stream().skip(start).anyMatch(word -> !word.raw().equals(word.text()));
    }

    /** The end of the variable name that starts here; the start itself if none does. */
    public static int nameEnd(String text, int start) {
        Matcher name = NAME.matcher(text).region(start, text.length());
        return name.lookingAt() ? name.end() : start;
    }

    public static ScannedShell scan(String text) {
        return new ShellScanner(text).scan();
    }
}
