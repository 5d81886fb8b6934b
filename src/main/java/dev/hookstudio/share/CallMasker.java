package dev.hookstudio.share;

import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.Subcommands;
import dev.hookstudio.text.FileNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Judges the words of one program's call by their places. Each result marks chars of a word without its quotes. */
final class CallMasker {
    /** A longer run of letters may be one option and its value, as in {@code -psecret}. */
    private static final Pattern LETTER_OPTIONS = Pattern.compile("-(?:[A-Za-z]{0,3}\\*?|\\d{1,3})");

    /** As programs and long options are named. No value stands in their places, so the name need not be a known one. */
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z]{1,14}(?:[-_][a-z]{1,14}){0,5}");

    private static final Pattern OPTION_START = Pattern.compile("--|-[A-Za-z]?");
    private static final Pattern NAMED = Pattern.compile("(-{0,2})([^=]*?)(?:\\+?=|\\z)");
    private static final Pattern NAMES_A_SECRET =
            Pattern.compile("(?i).*(?:(?<!by)pass|passwd|password|passphrase|secret|token|key|credentials?)"
                    + "|(?:.*[-_.])?(?:pw|pwd|pin|pat)|.*[-_.]auth");
    private static final Pattern PIECE = Pattern.compile("\\S+\\s*");
    private static final int MAX_SUBCOMMANDS = 3;

    private final Harmless harmless;
    private final PathMasker paths;

    CallMasker(PathMasker paths) {
        this.harmless = paths.harmless();
        this.paths = paths;
    }

    /**
     * What is shown of each word.
     *
     * @param words one program or wrapper with its own arguments, or a run of assignments
     * @param toPeople whether what the program prints is read by nobody but the user or Claude
     */
    List<BitSet> shownIn(List<ShellWord> words, boolean toPeople) {
        if (words.isEmpty() || words.get(0).isAssignment()) {
            return words.stream().map(word -> named(word.text())).toList();
        }
        String program = FileNames.baseName(words.get(0).text());
        List<BitSet> shown = new ArrayList<>(List.of(program(words.get(0).text(), program)));
        int operands = 0;
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i).text();
            String before = i > 1 ? words.get(i - 1).text() : "";
            if (word.equals("*")) {
                shown.add(all(word));
            } else if (announcesSecret(program, before) && !word.startsWith("--")) {
                shown.add(new BitSet());
            } else if (word.matches("-\\S+") && !word.equals("--")) {
                shown.add(option(word));
            } else if (words.get(i).isAssignment()) {
                shown.add(named(word));
            } else if (mayBePassword(word, before)) {
                shown.add(word.contains("/") || word.startsWith(".") ? path(word) : new BitSet());
            } else if (Vocabulary.PRINTERS.has(program)) {
                shown.add(toPeople && harmless.isMessage(word) ? all(word) : new BitSet());
            } else {
                // What follows an option is often its value, and leaves the subcommand still to come.
                operands += before.startsWith("-") ? 0 : 1;
                boolean isName = Vocabulary.BEFORE_NAMES.has(before) || (operands == i && i <= namesAfter(program));
                boolean known = (isName && harmless.isName(word)) || (operands <= MAX_SUBCOMMANDS && isVerb(word));
                shown.add(known ? all(word) : value(word));
            }
        }
        return shown;
    }

    /** An argument, or any other word that may be a path. */
    BitSet value(String word) {
        if (Vocabulary.NAMES.has(word) || harmless.isValue(word)) {
            return all(word);
        }
        boolean prose = word.contains(" ") && !PathMasker.startsLikePath(word);
        return prose && harmless.isMessage(word) ? commonWords(word) : path(word);
    }

    /** Such as the "DROP TABLE" of a statement. */
    private BitSet commonWords(String prose) {
        var shown = new BitSet();
        for (Matcher piece = PIECE.matcher(prose); piece.find(); ) {
            shown.set(piece.start(), piece.end(), harmless.isValue(piece.group().strip()));
            // The space before a piece that stays, stays too.
            if (piece.start() > 0 && shown.get(piece.start())) {
                shown.set(piece.start() - 1);
            }
        }
        return shown;
    }

    private BitSet program(String path, String name) {
        BitSet shown = path(path);
        if (PLAIN_NAME.matcher(path).matches() || (harmless.isName(name) && !path.contains("://"))) {
            shown.set(path.length() - name.length(), path.length());
        }
        return shown;
    }

    private BitSet option(String word) {
        if (Vocabulary.OPTIONS.has(word) || LETTER_OPTIONS.matcher(word).matches()) {
            return all(word);
        }
        BitSet shown = named(word);
        Matcher start = OPTION_START.matcher(word);
        shown.set(0, start.lookingAt() ? start.end() : 0);
        return shown;
    }

    /** An option or a variable, with or without {@code =value}. The value is taken for a path only if it starts like one. */
    private BitSet named(String word) {
        var shown = new BitSet();
        Matcher named = NAMED.matcher(word);
        String name = named.lookingAt() ? named.group(2) : "";
        // After one dash, an uncommon name may be a letter and its value.
        boolean oneDash = named.group(1).length() == 1;
        boolean longOption = word.startsWith("--") && PLAIN_NAME.matcher(name).matches();
        if (longOption || (oneDash ? Harmless.isCommonName(name) : harmless.isName(name))) {
            shown.set(0, named.end());
        } else if (oneDash) {
            return shown;
        } else if (word.charAt(named.end() - 1) == '=') {
            shown.set(named.end() - 1);
        }
        String value = word.substring(named.end());
        boolean judged = PathMasker.startsLikePath(value) || harmless.isValue(value);
        if (value.equals("*") || (judged && !NAMES_A_SECRET.matcher(name).matches())) {
            value(value).stream().forEach(at -> shown.set(named.end() + at));
        }
        return shown;
    }

    /** Of prose, not even the slashes and extensions are shown. */
    private BitSet path(String word) {
        BitSet shown = paths.shownIn(word);
        boolean prose = word.contains("\n") || (word.contains(" ") && !PathMasker.startsLikePath(word));
        return prose && shown.cardinality() < word.length() ? new BitSet() : shown;
    }

    /** As {@code --token} does, but not the subcommand in {@code gh secret list}. */
    private static boolean announcesSecret(String program, String word) {
        return NAMES_A_SECRET.matcher(word).matches() && !(namesAfter(program) > 0 && word.matches("[a-z]+"));
    }

    private static boolean mayBePassword(String word, String before) {
        return Vocabulary.BEFORE_PASSWORDS.has(before) && !word.matches("origin\\*?");
    }

    /** How many of a program's first arguments can only be subcommands or targets. */
    private static int namesAfter(String program) {
        return Vocabulary.WITH_TARGETS.has(program) ? MAX_SUBCOMMANDS : Subcommands.follow(program) ? 1 : 0;
    }

    /** In small letters or in capitals, as {@code FLUSHALL} is written. */
    private static boolean isVerb(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return word.matches("[a-z\\d]+|[A-Z]+") && Vocabulary.WORDS.has(lower) && !Vocabulary.WEAK_PASSWORDS.has(lower);
    }

    private static BitSet all(String word) {
        var shown = new BitSet();
        shown.set(0, word.length());
        return shown;
    }
}
