package dev.hookstudio.ui.bench;

import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.ui.Studio;

/** What a result depends on besides its input. The result is stale once this differs. */
record HookState(Object files, Runners runOptions) {
    static HookState of(Studio studio) {
        return new HookState(
                studio.snapshot().get().stamp().hooks(), studio.runOptions().runners());
    }
}
