package dev.hookstudio.lint;

import dev.hookstudio.match.Shell;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement that ends a script with a known code.
 *
 * @param digits where the code is written; null if it is implied
 * @param branch the text that leads up to it, from the condition on
 */
record Exit(int code, Span span, @Nullable Span digits, String branch) {
    private static final Pattern PYTHON = Pattern.compile(
            "(?<![\\w.])(?:sys\\.exit|os\\._exit|exit|SystemExit)\\(\\s*+(?:(\\d{1,3})\\s*+\\)|\\)|f?[\"'])");
    private static final Pattern JAVASCRIPT =
            Pattern.compile("\\b(?:process|Deno)\\.exit(?:\\(\\s*+|Code\\s*+=\\s*+)(?:(\\d{1,3})\\b|\\))");
    private static final Pattern RETURN = Pattern.compile("\\breturn(?: (\\d)\\b|(?=\\s*+;)|(?=[ \\t\\r]*+\\n))");
    private static final Pattern OPENS =
            Pattern.compile("\\b(?:if|elif|else|except|catch|case)\\b|&&|\\|\\||^\\s*+[^\\s(]++\\)");
    private static final int BRANCH_LINES = 6;

    static List<Exit> all(CodeText source) {
        List<Exit> exits = new ArrayList<>();
        for (Shell.Command command : source.commands()) {
            List<Shell.Word> words = command.words();
            if (words.size() == 2
                    && words.get(0).raw().equals("exit")
                    && words.get(1).text().matches("\\d{1,3}")) {
                exits.add(of(
                        source,
                        Integer.parseInt(words.get(1).text()),
                        CodeText.span(command),
                        words.get(1).span()));
            } else if (words.size() == 1 && words.get(0).raw().equals("exit")) {
                exits.add(of(source, 0, CodeText.span(command), null));
            }
        }
        if (!source.isShell()) {
            (source.language() == Language.PYTHON ? PYTHON : JAVASCRIPT)
                    .matcher(source.bare())
                    .results()
                    .forEach(found -> exits.add(of(source, found)));
            boolean returnsCode = source.has("(?:exit|SystemExit)\\(\\s*main\\(");
            int main = source.bare().indexOf(" main(");
            RETURN.matcher(source.bare())
                    .results()
                    .filter(found -> found.group(1) == null || (returnsCode && found.start() > main))
                    .forEach(found -> exits.add(of(source, found)));
        }
        exits.sort(Comparator.comparingInt(exit -> exit.span().start()));
        return exits;
    }

    private static Exit of(CodeText source, MatchResult found) {
        var span = new Span(found.start(), found.end());
        if (found.group(1) != null) {
            return of(source, Integer.parseInt(found.group(1)), span, new Span(found.start(1), found.end(1)));
        }
        // Python prints a message that it is given, and exits 1.
        return of(source, found.group().matches("(?s).*[\"']") ? 1 : 0, span, null);
    }

    private static Exit of(CodeText source, int code, Span span, @Nullable Span digits) {
        List<String> lines = (source.before(span.start()) + source.after(span.start()))
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        int first = lines.size() - 1;
        while (first > 0
                && lines.size() - first < BRANCH_LINES
                && !OPENS.matcher(lines.get(first)).find()
                && !lines.get(first - 1).strip().matches("fi|esac|done|}")) {
            first--;
        }
        return new Exit(code, span, digits, String.join("\n", lines.subList(Math.max(0, first), lines.size())));
    }
}
