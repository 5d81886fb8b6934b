package dev.hookstudio.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the settings layers say about tool calls, apart from hooks.
 *
 * @param rules every rule, active or not, highest layer first
 * @param defaultMode null if no layer sets one
 * @param sandboxed whether Claude Code's own sandbox is on
 */
public record Permissions(
        List<PermissionRule> rules,
        @Nullable DefaultMode defaultMode,
        List<Path> additionalDirectories,
        boolean sandboxed) {
    public static final Permissions NONE = new Permissions(List.of(), null, List.of(), false);

    /** The mode that sessions start in, and where that is written. */
    public record DefaultMode(PermissionMode mode, Source source, int line) {}

    /** Empty if the event names a mode that the studio does not know. */
    public Optional<PermissionMode> modeOf(HookEvent event) {
        String given = event.mode();
        return given.isEmpty()
                ? Optional.of(defaultMode == null ? PermissionMode.DEFAULT : defaultMode.mode())
                : PermissionMode.named(given);
    }
}
