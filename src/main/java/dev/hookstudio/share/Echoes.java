package dev.hookstudio.share;

import dev.hookstudio.text.Span;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds where a text, such as a hook's reason, repeats the hidden words of an event. Any sentence shares common words
 * with any event, so those count only where they follow each other as they do in the event.
 */
final class Echoes {
    /** A shorter word that stands alone is in both texts by chance, unless it is a whole value. */
    private static final int MIN_LETTERS = 4;
    /** So are fewer common words in a row. */
    private static final int MIN_COMMON_WORDS = 3;

    private record WordPair(String first, String second) {}

    private final Set<String> shown = new HashSet<>();
    private final NavigableSet<String> hidden = new TreeSet<>();
    private final Set<WordPair> pairs = new HashSet<>();
    private final Set<WordPair> withFirstHidden = new HashSet<>();
    private final Set<WordPair> withSecondHidden = new HashSet<>();
    private final Set<List<String>> shortTexts = new HashSet<>();
    private final Predicate<String> isOwn;

    /** @param isOwn whether the speaker may have a word from elsewhere, as a hook has those of its script */
    Echoes(List<MaskedText> event, Predicate<String> isOwn) {
        this.isOwn = isOwn;
        event.forEach(this::add);
    }

    String hideIn(String text) {
        List<Span> spans = MaskedText.wordSpans(text);
        List<String> words =
                spans.stream().map(word -> asInEvent(lower(word.of(text)))).toList();
        var kept = new BitSet();
        kept.set(0, text.length());
        int start = 0;
        for (int end = 1; end <= words.size(); end++) {
            if (end == words.size() || !pairs.contains(pairAt(words, end - 1))) {
                BitSet echoed = echoedIn(words.subList(start, end));
                List<Span> run = spans.subList(start, end);
                // What lies between two such words goes with them.
                echoed.stream()
                        .forEach(at -> kept.clear(
                                run.get(at).start(),
                                echoed.get(at + 1)
                                        ? run.get(at + 1).start()
                                        : run.get(at).end()));
                start = end;
            }
        }
        return MaskedText.showing(text, kept).with(StandIn.FOR_READERS);
    }

    private void add(MaskedText text) {
        text.hiddenWords().forEach(word -> hidden.add(lower(word)));
        var chars = new BitSet();
        text.hidden().forEach(span -> chars.set(span.start(), span.end()));
        List<Span> spans = MaskedText.wordSpans(text.text());
        List<String> words =
                spans.stream().map(word -> lower(word.of(text.text()))).toList();
        for (int at = 0; at < words.size(); at++) {
            pairs.add(pairAt(words, at));
            if (chars.get(spans.get(at).end() - 1)) {
                hidden.add(words.get(at));
                withFirstHidden.add(pairAt(words, at));
                withSecondHidden.add(pairAt(words, at - 1));
            } else {
                shown.add(words.get(at));
            }
        }
        if (words.size() < MIN_COMMON_WORDS) {
            shortTexts.add(words);
        }
    }

    /** Which words to hide of a run that the event has in the same order. */
    private BitSet echoedIn(List<String> run) {
        var echoed = new BitSet();
        IntStream.range(0, run.size()).filter(at -> isHidden(run, at)).forEach(echoed::set);
        boolean byOrder = run.size() >= MIN_COMMON_WORDS || (run.size() > 1 && shortTexts.contains(run));
        boolean telling = echoed.stream()
                .mapToObj(run::get)
                .filter(word -> byOrder || !Harmless.isCommon(word))
                .anyMatch(word -> Harmless.isOdd(word) || !isOwn.test(word));
        return telling ? echoed : new BitSet();
    }

    private boolean isHidden(List<String> run, int at) {
        String word = run.get(at);
        if (run.size() == 1) {
            boolean telling = word.length() >= MIN_LETTERS || (word.length() > 1 && shortTexts.contains(run));
            return telling && hidden.contains(word) && !shown.contains(word);
        }
        return (at > 0 && withSecondHidden.contains(pairAt(run, at - 1)))
                || (at + 1 < run.size() && withFirstHidden.contains(pairAt(run, at)));
    }

    /** A hook may cut a word short, or print it after a letter, as in {@code \nsecret}. */
    private String asInEvent(String word) {
        if (hidden.contains(word) || shown.contains(word) || Harmless.isCommon(word)) {
            return word;
        }
        String rest = word.substring(1);
        if (hidden.contains(rest) || shown.contains(rest)) {
            return rest;
        }
        String longer = hidden.ceiling(word);
        return longer != null && longer.startsWith(word) && word.length() >= MIN_LETTERS ? longer : word;
    }

    /** Past either end of the words stands an empty one. */
    private static WordPair pairAt(List<String> words, int at) {
        return new WordPair(at < 0 ? "" : words.get(at), at + 1 < words.size() ? words.get(at + 1) : "");
    }

    private static String lower(String word) {
        return word.toLowerCase(Locale.ROOT);
    }
}
