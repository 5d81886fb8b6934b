package dev.hookstudio.recording;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;

/**
 * One JSON object of a log.
 *
 * @param prefix the text before it on its line
 */
record Frame(Path file, long line, String prefix, ObjectNode json) {
    Unreadable unreadable(String why) {
        return new Unreadable(file, line, why);
    }
}
