package dev.hookstudio.match;

import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The simple commands in a shell text, and the syntax that holds them together. */
public record Shell(List<Command> commands, Set<Construct> constructs) {
    private static final int LONGEST_KEPT = 1 << 14;

    private record Scan(String text, Shell shell) {}

    /** A call's {@code if} rules, permission rules and statistics ask about the same text, one after another. */
    private static volatile Scan latest = new Scan("", new Shell(List.of(), Set.of()));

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
        /** {@code "$(cat <<'E' … E)"}, which only spells out a text. */
        SPELLED_TEXT,
        COMPUTED_PROGRAM,
        UNCLOSED,
        /** The scan gave up, so commands are missing. */
        TOO_DEEP
    }

    /** What the shell would still do to a word. */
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
        public Word(String text, String raw, Span span) {
            this(text, raw, span, Set.of());
        }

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
            List<String> texts = new ArrayList<>(words.size());
            for (Word word : unwrapped()) {
                texts.add(word.text());
            }
            return texts;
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
            List<Integer> starts = new ArrayList<>(2);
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

    /** The words from one on as a text, as they were written or without their quotes. */
    public static String join(List<Word> words, int start, boolean quoted) {
        String[] texts = new String[words.size() - start];
        for (int i = 0; i < texts.length; i++) {
            texts[i] =
                    quoted ? words.get(start + i).raw() : words.get(start + i).text();
        }
        return String.join(" ", texts);
    }

    /** Whether the two ways to {@link #join} them differ. */
    public static boolean hasQuoting(List<Word> words, int start) {
        for (int i = start; i < words.size(); i++) {
            if (!words.get(i).raw().equals(words.get(i).text())) {
                return true;
            }
        }
        return false;
    }

    /** The end of the variable name that starts here; the start itself if none does. */
    public static int nameEnd(String text, int start) {
        int at = start;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (!(c == '_'
                    || (c >= 'a' && c <= 'z')
                    || (c >= 'A' && c <= 'Z')
                    || (at > start && c >= '0' && c <= '9'))) {
                break;
            }
            at++;
        }
        return at;
    }

    public static Shell scan(String text) {
        Scan scan = latest;
        if (!scan.text().equals(text)) {
            scan = new Scan(text, new ShellScanner(text).scan());
            if (text.length() <= LONGEST_KEPT) {
                latest = scan;
            }
        }
        return scan.shell();
    }
}
