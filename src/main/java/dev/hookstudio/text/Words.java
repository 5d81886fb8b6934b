package dev.hookstudio.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Small helpers for the sentences that the studio writes. */
public final class Words {
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+:,./-]+");

    private Words() {}

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Shortens a text to one line of at most {@code most} chars. */
    public static String brief(String text, int most) {
        String head = text.length() > most * 4 ? text.substring(0, most * 4) : text;
        String line = SPACES.matcher(head.strip()).replaceAll(" ");
        if (line.length() <= most && head.length() == text.length()) {
            return line;
        }
        int end = Math.min(line.length(), most - 1);
        return line.substring(0, end > 0 && Character.isHighSurrogate(line.charAt(end - 1)) ? end - 1 : end) + "…";
    }

    public static String withoutBom(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    public static String capital(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** The name of a constant as it is written in JSON and on the command line. */
    public static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The constant with that {@link #id}. */
    public static <E extends Enum<E>> Optional<E> constant(E[] constants, String id) {
        return Stream.of(constants).filter(constant -> id(constant).equals(id)).findFirst();
    }

    /** Whether a word is in a list of words that are separated by spaces. */
    public static boolean isOneOf(String word, String words) {
        return !word.isEmpty() && !word.contains(" ") && (" " + words + " ").contains(" " + word + " ");
    }

    /** Replaces control characters, so that a user's text cannot send commands to the terminal. */
    public static String printable(String text) {
        return text.replace("\r\n", "\n").replaceAll("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]", "\uFFFD");
    }

    /** Quotes any text as one word for a POSIX shell. */
    public static String shellQuoted(String text) {
        return PLAIN_WORD.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** The known name that was most likely meant, if one is close. */
    public static Optional<String> nearest(String typed, Collection<String> known) {
        String wanted = folded(typed);
        int allowed = wanted.length() < 4 ? 0 : wanted.length() < 8 ? 1 : 2;
        return known.stream()
                .filter(name -> Math.abs(folded(name).length() - wanted.length()) <= allowed)
                .filter(name -> distance(wanted, folded(name)) <= allowed)
                .min(Comparator.comparingInt(name -> distance(wanted, folded(name))));
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
    }

    /** Edit distance, with a swap of neighbours as one edit. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
