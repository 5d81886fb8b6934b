package dev.hookstudio.recording;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;

/**
 * One JSON object of a log.
 *
 * @param prefix the text before it on its line
 */
public record LogRecord(Path file, long line, String prefix, ObjectNode json) {
    UnreadableRecord unreadable(String why) {
        return new UnreadableRecord(file, line, why);
    }
}
