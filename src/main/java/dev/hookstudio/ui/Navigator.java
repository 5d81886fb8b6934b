package dev.hookstudio.ui;

import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Protection;
import java.nio.file.Path;

/** Lets one screen open another. */
public interface Navigator {
    void show(Screen.Id screen);

    void openSource(Path file, int line);

    default void openSource(Handler handler) {
        openSource(handler.source().file(), handler.line());
    }

    default void openSource(PermissionRule rule) {
        openSource(rule.source().file(), rule.line());
    }

    void addHook(String event, String matcher);

    /** Opens Add hook with this protection filled in. */
    void protect(Protection suggested);

    void openInBench(Trial trial);

    /** Opens the bench with an input that triggers the handler. */
    void testInBench(Handler handler);

    /** Opens the trial in the bench, and offers to save it with the trace as its expectation. */
    void saveAsCase(Trial trial, Trace trace);

    void openRecording(Path recording);

    /** Shows the sandbox's state and the project's grants. */
    void showSandbox();
}
