package dev.hookstudio.config.home;

import dev.hookstudio.model.About;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps the stack trace of an unexpected error, so that the user is shown one line. */
public record ErrorLog(Path folder) {
    public String report(Throwable error) {
        String message = "Unexpected error: " + Words.brief(error.toString(), 160) + ". ";
        try {
            Path file = Files.createTempFile(folder, "hook-studio-error-", ".log");
            try (var log = new PrintWriter(Files.newBufferedWriter(file))) {
                log.println(About.title() + " on Java " + Runtime.version() + ", " + System.getProperty("os.name"));
                error.printStackTrace(log);
            }
            return message + "The details are in " + file;
        } catch (IOException e) {
            return message + "No log could be written to " + folder;
        }
    }
}
