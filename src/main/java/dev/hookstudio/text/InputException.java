package dev.hookstudio.text;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** An error that the user can fix. The message names the file, the position and the cause, and is shown as it is. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Java's own message for a file error is often the bare path. */
    public static InputException of(Object file, IOException cause) {
        String why = cause.getMessage();
        if (cause instanceof NoSuchFileException) {
            why = "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            why = "permission denied";
        } else if (cause instanceof FileSystemException named) {
            why = requireNonNullElse(named.getReason(), "a file is in the way");
        }
        return new InputException(file + ": " + why, cause);
    }
}
