package dev.hookstudio.recording;

import dev.hookstudio.config.ReadFailure;
import java.nio.file.Path;
import java.util.Optional;

/** A record that was skipped. Line 0 stands for a whole file or folder. */
public record UnreadableRecord(Path file, long line, String why) {
    @Override
    public String toString() {
        return file + (line == 0 ? "" : ":" + line) + ": " + why;
    }

    /** What is wrong with something that was found in a folder, if it cannot be read as a file. */
    public static Optional<UnreadableRecord> at(Path found) {
        return ReadFailure.at(found).map(why -> new UnreadableRecord(found, 0, why));
    }
}
