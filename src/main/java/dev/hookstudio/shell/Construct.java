package dev.hookstudio.shell;

import dev.hookstudio.text.Span;

/**
 * A piece of syntax that is more than a simple command.
 *
 * @param span its keyword or opening sign; for a comment, arithmetic or a substitution, all of it
 */
public record Construct(Feature feature, Span span) {
    public enum Feature {
        /** Outside quotes, whether or not a backslash escapes it. */
        NEWLINE("a line break"),
        COMMENT("a comment"),
        SUBSHELL("a subshell"),
        GROUP("a group in braces"),
        BACKGROUND("a command sent to the background"),
        IF("an if"),
        /** Also {@code select}. */
        FOR("a for loop"),
        /** Also {@code until}. */
        WHILE("a while or until loop"),
        CASE("a case"),
        NEGATION("a ! before a command"),
        FUNCTION("a function"),
        /** The command {@code (( ))}. In a word, {@code $(( ))} is a {@link WordPart}. */
        ARITHMETIC("an arithmetic command"),
        SUBSTITUTION("a command substitution"),
        /** Also a bracket that closes nothing. */
        UNCLOSED("a quote or a bracket that is left open"),
        /** The reader gave up here, so commands are missing. */
        TOO_DEEP("too deep a nesting");

        private final String phrase;

        Feature(String phrase) {
            this.phrase = phrase;
        }

        /** Its name in a sentence. */
        public String phrase() {
            return phrase;
        }
    }
}
