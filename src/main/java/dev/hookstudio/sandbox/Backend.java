package dev.hookstudio.sandbox;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Grants;
import java.io.IOException;

/** A way to keep handlers from the user's files and from the network. */
interface Backend {
    String name();

    Box open(HandlerRunner.Stage stage, Grants grants) throws IOException, InterruptedException;
}
