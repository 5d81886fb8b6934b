package dev.hookstudio.lint.checks;

import dev.hookstudio.config.HookFile;
import dev.hookstudio.script.ScriptFacts;
import java.util.Optional;

/**
 * One kind of fault. A check has a {@link CheckInfo}, keeps no state, and overrides the match methods that it needs.
 * It also needs a line in the registry, {@code Checks}, and a faulty and a sound example for {@code ExamplesTest}.
 */
public interface Check {
    /**
     * Called for each file of each layer.
     *
     * @param written the file as Claude Code reads it
     * @param file the same, parsed without its syntax errors where they can be repaired
     */
    default void matchFile(HookFile written, HookFile file, CheckContext context) {}

    /** Called for each handler. */
    default void matchHook(Hook hook, CheckContext context) {}

    /** Called for a handler's command, and for each of its scripts that the user can edit. */
    default void matchScript(Hook hook, ScriptFacts script, CheckContext context) {}

    /** Called once, for faults that involve several handlers or files. */
    default void matchProject(CheckContext context) {}

    /** Called for each run of a handler. Returns the message if the run shows the fault. */
    default Optional<String> matchRun(FinishedRun run) {
        return Optional.empty();
    }

    /** Whether to report a handler that matched in this many of its runs. */
    default boolean isFrequentEnough(long matches, long runs) {
        return true;
    }

    default CheckInfo info() {
        return getClass().getAnnotation(CheckInfo.class);
    }

    default String id() {
        return info().id();
    }
}
