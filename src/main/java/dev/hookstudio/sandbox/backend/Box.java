package dev.hookstudio.sandbox.backend;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.process.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One running sandbox. Closing it kills its processes and deletes its files. */
public interface Box extends AutoCloseable {
    Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws IOException, InterruptedException;

    /** Like {@link #run}, but records the system calls if this kind of box can. */
    default Launch.Exit trace(Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws IOException, InterruptedException {
        return run(launch, stdout, stderr);
    }

    /** True only if its runs are known to have left nothing behind, so that it can be reused. */
    default boolean isUnused() {
        return false;
    }

    /** Corrects a result for this box's side effects, or marks it unanswered if they may have changed it. */
    default Execution reviewed(Invocation invocation, Execution execution) {
        return execution;
    }

    Layout layout();

    /** The wanted files that have changed since they were last reported; nothing if this box cannot tell. */
    Optional<List<Execution.FileChange>> changes(Predicate<Path> wanted);

    @Override
    void close();
}
