package dev.hookstudio.config.load;

import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;

/**
 * Something in a file that makes Claude Code drop hooks, or hides them from the studio.
 *
 * @param pointer the value at fault; the root if the file does not parse
 */
public record Fault(Cause kind, Pointer pointer, Span span, Loss loss, String cause) {
    /** What is lost by a fault. */
    public enum Loss {
        START("Claude Code refuses to start with this Managed file"),
        FILE("Claude Code ignores this whole file"),
        ALL_HOOKS("Claude Code ignores every hook in this file"),
        ENTRY("Claude Code ignores this entry"),
        KEY("Claude Code ignores this key"),
        REPLACED("Claude Code uses a value of its own for this key"),
        PLUGIN("Claude Code does not load this plugin"),
        UNSEEN("Verdicts are in doubt"),
        UNKNOWN("The studio cannot tell which hooks this file adds");

        private final String sentence;

        Loss(String sentence) {
            this.sentence = sentence;
        }

        public boolean takesWholeFile() {
            return this == START || this == FILE || this == ALL_HOOKS || this == PLUGIN;
        }
    }

    /** The kind of fault. UNREADABLE is about the studio only: Claude Code may load what it cannot. */
    public enum Cause {
        UNREADABLE,
        UNSEEN_PLUGIN,
        SYNTAX,
        MISTYPED_SETTING,
        MALFORMED,
        STRAY_GUARD,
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
