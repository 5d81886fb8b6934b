package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.quote;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Claude Code looks for a few runs of characters before it parses a line, so quotes and here-documents do not hide them. */
final class UncheckedText {
    private static final Pattern ESCAPED_SPACE = Pattern.compile("\\\\[ \\t]|[^ \\t\\n\\\\]\\\\\\n");
    private static final Pattern OF_ZSH = Pattern.compile("(?<![^\\s;&|])=[A-Za-z_]|~\\[|<\\d*+-\\d*+>");

    private UncheckedText() {}

    /** The first such run, as a phrase. */
    static Optional<String> in(String text) {
        Matcher zsh = OF_ZSH.matcher(text);
        if (ESCAPED_SPACE.matcher(text).find()) {
            return Optional.of("a backslash before a space or a line break");
        } else if (zsh.find()) {
            return Optional.of(quote(zsh.group()) + ", which zsh would expand");
        }
        return quoteInBraces(text).map(part -> "a quote after an opening brace, as in " + quote(part));
    }

    /** From a brace that is outside quotes to the next quote, if no closing brace comes between. */
    static Optional<String> quoteInBraces(String text) {
        int brace = -1;
        char open = 0;
        boolean comment = false;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (brace >= 0 && (c == '\'' || c == '"')) {
                return Optional.of(text.substring(brace, at + 1));
            } else if (c == '}' || (c == '{' && open == 0)) {
                brace = c == '{' ? at : -1;
            } else if (comment) {
                comment = c != '\n';
            } else if (c == '\\' && open != '\'' && brace < 0 && !text.startsWith("{", at + 1)) {
                at++;
            } else if (open != 0) {
                open = c == open ? 0 : open;
            } else if (c == '\'' || c == '"' || c == '`') {
                open = c;
            } else {
                comment = c == '#' && (at == 0 || " \t\n;&|(".indexOf(text.charAt(at - 1)) >= 0);
            }
        }
        return Optional.empty();
    }
}
