package dev.hookstudio.config.load;

import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;

/**
 * Something in a file that makes Claude Code drop hooks.
 *
 * @param pointer the value at fault; the root if the file does not parse
 */
public record Fault(Cause kind, Pointer pointer, Span span, Loss loss, String cause) {
    /** What is lost by a fault. */
    public enum Loss {
        FILE("Claude Code ignores this whole file"),
        ALL_HOOKS("Claude Code ignores every hook in this file"),
        ENTRY("Claude Code ignores this entry"),
        KEY("Claude Code ignores this key"),
        UNKNOWN("The studio cannot tell which hooks this file adds");

        private final String sentence;

        Loss(String sentence) {
            this.sentence = sentence;
        }

        public boolean takesWholeFile() {
            return this == FILE || this == ALL_HOOKS;
        }
    }

    /** The kind of fault. UNREADABLE is about the studio only: Claude Code may still read the file. */
    public enum Cause {
        UNREADABLE,
        SYNTAX,
        MISTYPED_SETTING,
        MALFORMED,
        UNKNOWN_EVENT
    }

    /** What Claude Code does about it, as a sentence without its full stop. */
    public String consequence() {
        return loss.sentence;
    }

    public String message() {
        return consequence() + ": " + cause;
    }
}
