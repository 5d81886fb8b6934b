package dev.hookstudio.config;

import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;

/**
 * Something in a file that makes Claude Code drop hooks.
 *
 * @param pointer the value at fault; the root if the file does not parse
 * @param consequence what Claude Code does about it, as a sentence without its full stop
 */
public record Fault(Kind kind, Pointer pointer, Span span, String consequence, String cause) {
    /** An unreadable file is the studio's trouble: Claude Code may well read it. */
    public enum Kind {
        UNREADABLE,
        SYNTAX,
        MISTYPED_SETTING,
        MALFORMED,
        UNKNOWN_EVENT
    }

    public String message() {
        return consequence + ": " + cause;
    }
}
