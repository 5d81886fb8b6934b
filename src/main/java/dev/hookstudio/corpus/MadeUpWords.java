package dev.hookstudio.corpus;

import java.util.Random;

/** Makes words of a given shape: as long, and with digits, capitals and small letters in the same places. */
final class MadeUpWords {
    private MadeUpWords() {}

    /**
     * The result depends on nothing but the shape, so it tells no more than that.
     *
     * @param kept as long as the word: the chars to keep, and blanks for those to make up
     */
    static String like(String word, String kept) {
        var random = new Random(word.length());
        boolean hex = word.matches("\\p{XDigit}+");
        var result = new StringBuilder();
        for (int i = 0; i < word.length(); i++) {
            String choices = choicesFor(word.charAt(i), hex);
            result.append(kept.charAt(i) == ' ' ? choices.charAt(random.nextInt(choices.length())) : kept.charAt(i));
        }
        return result.toString();
    }

    private static String choicesFor(char original, boolean hex) {
        if (Character.isDigit(original)) {
            // Base 32, which some keys use, has no other digits.
            return "234567";
        }
        if (original > Byte.MAX_VALUE) {
            return Character.isIdeographic(original) ? "文字" : "äöü";
        }
        if (Character.isUpperCase(original)) {
            return hex ? "ABCDEF" : "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        }
        if (Character.isLowerCase(original)) {
            return hex ? "abcdef" : "abcdefghijklmnopqrstuvwxyz";
        }
        return Character.isWhitespace(original) ? " " : "%";
    }
}
