package dev.hookstudio.lint.fix;

import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.SyntaxException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Repairs common mistakes in JSON: comments, trailing commas and wrong quotes. */
public final class JsonRepair {
    private static final String STRING = "\"[^\"\\\\\\n]*+(?:\\\\.[^\"\\\\\\n]*+)*+\"";
    private static final Pattern COMMENTS = Pattern.compile(
            STRING + "|[“”][^“”\"\\n]*+[“”\"]|'[^'\"\\n]*+'|(?://|#)[^\\r\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)");
    private static final Pattern COMMAS = Pattern.compile(STRING + "|,(?=\\s*+[}\\]])");
    /** Marks a character for deletion, so that offsets stay valid until the last step. */
    private static final String GAP = "\0";

    private static final Pattern GAP_LINE =
            Pattern.compile("(?m)^[ \\t]*+\\x00++[ \\t]*+\\r?\\n|(?<![ \\t])[ \\t]*+\\x00++(?=\\r?$)|\\x00++");

    private JsonRepair() {}

    /** The file as parsed without its syntax errors, so that its other faults are found too. */
    public static HookFile readable(HookFile file) {
        if (file.document() != null
                || file.source().layer().isFrontmatter()
                || file.text().isEmpty()) {
            return file;
        }
        // Spaces take the place of the mistakes, so that offsets stay valid.
        HookFile read = HookFileReader.read(file.source(), marked(file.text()).replace(GAP, " "));
        return read.document() == null
                ? file
                : new HookFile(file.source(), true, file.text(), read.document(), read.handlers(), read.faults());
    }

    /** The text as it should be written, if that parses. */
    public static Optional<String> repaired(String text) {
        if (text.contains(GAP)) {
            return Optional.empty();
        }
        String repaired = GAP_LINE.matcher(marked(text)).replaceAll("");
        try {
            Document.parse(Document.Syntax.JSON, repaired);
            return Optional.of(repaired);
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
