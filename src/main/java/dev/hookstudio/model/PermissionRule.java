package dev.hookstudio.model;

import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.RuleSecrets;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a layer's {@code permissions.allow}, {@code ask} or {@code deny}, as it is written.
 *
 * @param inactive why Claude Code does not load it; null if it does
 */
public record PermissionRule(
        Source source,
        RuleList list,
        String text,
        Pointer pointer,
        Span span,
        int line,
        @Nullable String inactive) {
    /** Stays the same while a rule moves within its list. Repeats of a rule share it. */
    public record RuleKey(Path file, RuleList list, String text) {}

    public RuleKey key() {
        return new RuleKey(source.file(), list, text);
    }

    /** The text for any output: secrets are masked. */
    public String shown() {
        return RuleSecrets.mask(text);
    }

    public boolean holdsSecret() {
        return !shown().equals(text);
    }

    /** Another rule in the same place. */
    public PermissionRule withText(String other) {
        return new PermissionRule(source, list, other, pointer, span, line, inactive);
    }

    public boolean isActive() {
        return inactive == null;
    }
}
