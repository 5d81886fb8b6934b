package dev.hookstudio.sandbox.backend;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Grants;
import java.io.IOException;

/** A way to keep handlers from the user's files and from the network. */
interface Backend {
    String name();

    /** The name to show for this project, which may need a fallback mode. */
    default String nameFor(EffectiveConfig config) throws IOException {
        return name();
    }

    Box open(HandlerRunner.Stage stage, Grants grants) throws IOException, InterruptedException;
}
