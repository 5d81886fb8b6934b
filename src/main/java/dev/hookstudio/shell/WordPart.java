package dev.hookstudio.shell;

import dev.hookstudio.text.Span;

/**
 * A stretch of a word that is of one kind and quoted in one way.
 *
 * @param text a literal's value, without escapes; any other kind as written
 * @param span without the quotes around it
 */
public record WordPart(PartKind kind, Quoting quoting, String text, Span span) {
    public enum PartKind {
        LITERAL,
        /** {@code $name}, {@code $1} or {@code $?}. */
        VARIABLE,
        /** Anything in <code>${ }</code>. */
        BRACED_VARIABLE,
        /** {@code $( )} or backquotes. */
        SUBSTITUTION,
        /** {@code <( )} or {@code >( )}. */
        PROCESS_SUBSTITUTION,
        ARITHMETIC
    }

    public enum Quoting {
        NONE,
        BACKSLASH,
        SINGLE,
        DOUBLE,
        /** {@code $'…'}. */
        ANSI_C
    }

    public boolean isLiteral() {
        return kind == PartKind.LITERAL;
    }

    /** Whether it is literal text outside all quotes, where globs and braces have their meaning. */
    public boolean isBare() {
        return isLiteral() && quoting == Quoting.NONE;
    }

    /** What follows the dollar sign of a variable, without braces; empty for other kinds. */
    public String variable() {
        return switch (kind) {
            case VARIABLE -> text.substring(1);
            case BRACED_VARIABLE -> text.substring(2, text.length() - (text.endsWith("}") ? 1 : 0));
            default -> "";
        };
    }
}
