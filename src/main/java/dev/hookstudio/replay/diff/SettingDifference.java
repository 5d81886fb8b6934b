package dev.hookstudio.replay.diff;

import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.HookEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * A rule, the default mode, a switch or a plugin that differs.
 *
 * @param what its name, such as "The deny rule Bash(rm *)"
 * @param how what became of it, such as "is gone"
 * @param checksums of its two values
 * @param calls made to try it; none if no call can
 * @param whyUntested what to say if those calls show nothing
 * @param explains whether it can be why an event's older and newer trace differ
 */
public record SettingDifference(
        String what,
        String how,
        Path file,
        int line,
        String checksums,
        List<HookEvent> calls,
        String whyUntested,
        BiPredicate<Trace, Trace> explains) {}
