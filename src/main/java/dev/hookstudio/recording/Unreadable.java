package dev.hookstudio.recording;

import java.nio.file.Path;

/** A record that was skipped. */
public record Unreadable(Path file, long line, String why) {
    @Override
    public String toString() {
        return file + ":" + line + ": " + why;
    }
}
