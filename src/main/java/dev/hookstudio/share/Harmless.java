package dev.hookstudio.share;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.text.RuleSecrets;
import dev.hookstudio.text.Secrets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What is known to be harmless in a text. That depends on where the text comes from: anything may turn up in a
 * recording, whereas a hook was written to be read.
 */
public final class Harmless {
    /** From the least that is shown to the most. */
    private enum TextSource {
        RECORDED,
        WRITTEN,
        FORBIDDING
    }

    /** For recorded text of which nothing else is known. */
    static final Harmless RECORDED = new Harmless(TextSource.RECORDED, Set.of(), word -> false);
    /** For handlers, allow rules and saved cases. */
    static final Harmless WRITTEN = new Harmless(TextSource.WRITTEN, Set.of(), word -> true);
    /** For deny and ask rules and protections. They describe calls, and need no password to do so. */
    static final Harmless FORBIDDING = new Harmless(TextSource.FORBIDDING, Set.of(), word -> true);

    private static final Pattern NAME = Pattern.compile("[\\w*][\\w*:.+-]{0,79}");
    private static final Pattern BETWEEN_PARTS = Pattern.compile("[_*:.+-]+|(?<=[a-z])(?=[A-Z][a-z])");
    private static final Pattern VERSION = Pattern.compile("\\d{0,2}");
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,3}[A-Za-z]?");
    private static final Pattern REGEX_ESCAPE = Pattern.compile("\\\\[A-Za-z]");
    private static final Pattern LOGIN = Pattern.compile("\\w[:@]\\w");
    private static final Pattern LETTERS_AND_DIGITS = Pattern.compile("(?=.*\\d)(?=.*\\p{L}).{5,}");
    /** A capital inside a word that begins no new part of a name. */
    private static final Pattern STRAY_CAPITAL = Pattern.compile("[a-z][A-Z](?![a-z]{2})|[A-Z]{2}[a-z]");

    private final TextSource source;
    private final Set<String> tracked;
    private final Predicate<String> isSpelled;

    private Harmless(TextSource source, Set<String> tracked, Predicate<String> isSpelled) {
        this.source = source;
        this.tracked = tracked;
        this.isSpelled = isSpelled;
    }

    /**
     * For a project's recorded events.
     *
     * @param tracked the files and folders that git tracks, named from the project's folder
     */
    public static Harmless inEvents(List<Configuration> versions, Set<String> tracked) {
        return new Harmless(
                TextSource.RECORDED,
                tracked,
                SpelledWords.inAny(versions, version -> SpelledWords.ofTracked(version, tracked)));
    }

    /** Whether a word looks generated: it has letters and digits, or stray capitals, and is no name such as {@code sha256}. */
    static boolean isOdd(String word) {
        return (LETTERS_AND_DIGITS.matcher(word).matches() || hasStrayCapitals(word)) && !isCommon(word);
    }

    static boolean hasOddWord(String text) {
        return MaskedText.wordsIn(text).stream().anyMatch(Harmless::isOdd);
    }

    /** Whether a word is so common, in commands or in English, that it tells nothing. */
    static boolean isCommon(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return Vocabulary.WORDS.has(lower) || Vocabulary.ENGLISH.has(lower);
    }

    /** Whether a name is made of common words, as {@code force-with-lease} and {@code watchAll} are. */
    static boolean isCommonName(String text) {
        return isMadeOf(text, Harmless::isCommon);
    }

    boolean isWritten() {
        return source != TextSource.RECORDED;
    }

    boolean isTracked(String path) {
        return tracked.contains(path);
    }

    /** Whether a text may stay where only a name makes sense: that of a program, a subcommand, an option or a variable. */
    boolean isName(String text) {
        return !hasStrayCapitals(text)
                && isMadeOf(text, part -> isCommon(part) || (!isOdd(part) && isSpelled.test(part)));
    }

    /** Whether an argument of any kind may stay. In a recorded command none does. */
    boolean isValue(String text) {
        List<String> words = MaskedText.wordsIn(REGEX_ESCAPE.matcher(text).replaceAll(" ")).stream()
                .filter(word -> word.length() > 1)
                .toList();
        boolean common = !words.isEmpty()
                && words.stream().allMatch(Harmless::isCommon)
                && !Vocabulary.WEAK_PASSWORDS.has(text)
                && isMessage(text);
        return source == TextSource.FORBIDDING
                ? isMessage(text)
                : isWritten() && (common || AMOUNT.matcher(text).matches());
    }

    /** Whether a text that is meant for people may stay. In a recorded command none does. */
    boolean isMessage(String text) {
        return isWritten()
                && !hasOddWord(text)
                && !LOGIN.matcher(text).find()
                && Secrets.mask(RuleSecrets.maskCommand(text)).equals(text);
    }

    /** Two are still in names, such as {@code parseURLQuery}. */
    private static boolean hasStrayCapitals(String text) {
        return STRAY_CAPITAL.matcher(text).results().count() > 2;
    }

    private static boolean isMadeOf(String name, Predicate<String> isKnown) {
        if (!NAME.matcher(name).matches()) {
            return false;
        }
        List<String> parts = BETWEEN_PARTS
                .splitAsStream(name)
                .filter(part -> !VERSION.matcher(part).matches())
                .toList();
        boolean oneLetter = parts.size() == 1 && parts.get(0).length() == 1;
        return oneLetter || (!parts.isEmpty() && parts.stream().allMatch(isKnown));
    }
}
