package dev.hookstudio.share;

import dev.hookstudio.model.LocalPaths;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A text, and the stretches of it that are not known to be harmless.
 *
 * @param hidden in order, and never touching
 */
record MaskedText(String text, List<Span> hidden) {
    /** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
    static final Pattern WORD = Pattern.compile(Pattern.quote(LocalPaths.PROJECT) + "|" + Pattern.quote(LocalPaths.HOME)
            + "|[\\p{L}\\p{N}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]]++|\\p{L}");

    static MaskedText showing(String text, BitSet shown) {
        List<Span> hidden = new ArrayList<>();
        for (int start = shown.nextClearBit(0); start < text.length(); ) {
            int next = shown.nextSetBit(start);
            var stretch = new Span(start, next < 0 ? text.length() : next);
            // One digit is a count, a descriptor or an exit code.
            if (stretch.end() > start + 1 || !Character.isDigit(text.charAt(start))) {
                hidden.add(stretch);
            }
            start = shown.nextClearBit(stretch.end());
        }
        return new MaskedText(text, List.copyOf(hidden));
    }

    static MaskedText shown(String text) {
        return new MaskedText(text, List.of());
    }

    static MaskedText freeText(String text) {
        return showing(text, new BitSet());
    }

    static List<String> wordsIn(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }

    static List<Span> wordSpans(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> new Span(word.start(), word.end()))
                .toList();
    }

    List<String> hiddenWords() {
        return hidden.stream()
                .flatMap(stretch -> words(stretch).stream())
                .map(word -> word.of(text))
                .toList();
    }

    String with(StandIn standIn) {
        return with(standIn, word -> Optional.empty());
    }

    /**
     * The text with a stand-in for each hidden stretch. A word that is revealed brings the signs and spaces on both
     * its sides, and the hidden words between two such share one stand-in.
     *
     * @param reveal is asked about each of the {@link #hiddenWords} in turn, and gives what to write for it
     */
    String with(StandIn standIn, Function<String, Optional<String>> reveal) {
        var result = new StringBuilder();
        int done = 0;
        for (Span stretch : hidden) {
            result.append(text, done, stretch.start());
            done = stretch.start();
            boolean afterRevealed = false;
            for (Span word : words(stretch)) {
                Optional<String> revealed = reveal.apply(word.of(text));
                if (revealed.isPresent() || afterRevealed) {
                    result.append(text, done, word.start());
                }
                if (revealed.isPresent() || afterRevealed || done == stretch.start()) {
                    result.append(revealed.orElseGet(() -> standIn.of(stretch.of(text))));
                }
                afterRevealed = revealed.isPresent();
                done = word.end();
            }
            done = afterRevealed ? done : stretch.end();
        }
        return result.append(text, done, text.length()).toString();
    }

    /** A stretch that has only signs counts as one word. */
    private List<Span> words(Span stretch) {
        List<Span> words = WORD.matcher(text)
                .region(stretch.start(), stretch.end())
                .results()
                .map(word -> new Span(word.start(), word.end()))
                .toList();
        return words.isEmpty() ? List.of(stretch) : words;
    }
}
