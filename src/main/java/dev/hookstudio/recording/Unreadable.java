package dev.hookstudio.recording;

import dev.hookstudio.config.Obstacle;
import java.nio.file.Path;
import java.util.Optional;

/** A record that was skipped. Line 0 stands for a whole file or folder. */
public record Unreadable(Path file, long line, String why) {
    @Override
    public String toString() {
        return file + (line == 0 ? "" : ":" + line) + ": " + why;
    }

    /** What is wrong with something that was found in a folder, if it cannot be read as a file. */
    static Optional<Unreadable> at(Path found) {
        return Obstacle.at(found).map(why -> new Unreadable(found, 0, why));
    }
}
