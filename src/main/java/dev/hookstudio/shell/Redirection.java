package dev.hookstudio.shell;

import dev.hookstudio.text.Span;

/**
 * A redirection, such as {@code 2>&1}.
 *
 * @param operator without the number before it
 * @param target a file, a descriptor, a here-document's marker or a here-string
 * @param span from the number to the end of the target
 */
public record Redirection(String operator, ShellWord target, Span span) {
    public boolean isHereDocument() {
        return operator.equals("<<") || operator.equals("<<-");
    }

    /** Whether the target is a path. */
    public boolean namesFile() {
        return !operator.startsWith("<<")
                && !(operator.endsWith("&") && target.text().matches("-|\\d+-?"));
    }

    public boolean writes() {
        return operator.contains(">");
    }
}
