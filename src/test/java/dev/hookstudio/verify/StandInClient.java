package dev.hookstudio.verify;

import dev.hookstudio.TestProject;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;

/** A small program in Claude Code's place. Its release is 9.9.9, and it asks about every call that no rule names. */
public final class StandInClient {
    private StandInClient() {}

    public static Path install(TestProject project) {
        return project.write("home/.local/bin/claude", script(""));
    }

    static String script(String quirk) {
        return Resources.text(StandInClient.class, "stand-in-client.js").replace("QUIRK", quirk);
    }
}
