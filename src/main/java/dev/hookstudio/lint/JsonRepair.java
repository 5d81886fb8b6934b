package dev.hookstudio.lint;

import dev.hookstudio.text.Document;
import dev.hookstudio.text.SyntaxException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Mends the slips that people make in JSON: comments, trailing commas and wrong quotes. */
final class JsonRepair {
    private static final String STRING = "\"[^\"\\\\\\n]*+(?:\\\\.[^\"\\\\\\n]*+)*+\"";
    private static final Pattern COMMENTS = Pattern.compile(
            STRING + "|[“”][^“”\"\\n]*+[“”\"]|'[^'\"\\n]*+'|(?://|#)[^\\r\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)");
    private static final Pattern COMMAS = Pattern.compile(STRING + "|,(?=\\s*+[}\\]])");
    /** Stands where a char is to go, so that offsets hold until the end. */
    private static final String GAP = "\0";

    private static final Pattern GAP_LINE =
            Pattern.compile("(?m)^[ \\t]*+\\x00++[ \\t]*+\\r?\\n|(?<![ \\t])[ \\t]*+\\x00++(?=\\r?$)|\\x00++");

    private JsonRepair() {}

    /** A text of the same length without the slips, so that what is found in it has its true place. */
    static String inPlace(String text) {
        return marked(text).replace(GAP, " ");
    }

    /** The text as it should be written, if that parses. */
    static Optional<String> mended(String text) {
        if (text.contains(GAP)) {
            return Optional.empty();
        }
        String mended = GAP_LINE.matcher(marked(text)).replaceAll("");
        try {
            Document.parse(Document.Syntax.JSON, mended);
            return Optional.of(mended);
        } catch (SyntaxException stillBroken) {
            return Optional.empty();
        }
    }

    private static String marked(String text) {
        String plain = COMMENTS.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group().charAt(0)) {
                            case '"' -> found.group();
                            case '/', '#' -> found.group().replaceAll("[^\\r\\n]", GAP);
                            default ->
                                '"' + found.group().substring(1, found.group().length() - 1) + '"';
                        }));
        StringBuilder marked = new StringBuilder(plain);
        COMMAS.matcher(plain.replace(GAP, " "))
                .results()
                .filter(found -> found.group().equals(","))
                .forEach(comma -> marked.replace(comma.start(), comma.end(), GAP));
        return marked.toString();
    }
}
