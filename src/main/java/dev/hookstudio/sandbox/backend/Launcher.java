package dev.hookstudio.sandbox.backend;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.sandbox.process.Launch;
import java.io.IOException;

/** Starts the handlers of one box, several at once if need be. Closing it kills them. */
interface Launcher extends AutoCloseable {
    Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws IOException, InterruptedException;

    @Override
    void close();
}
