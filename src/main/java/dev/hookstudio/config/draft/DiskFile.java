package dev.hookstudio.config.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.config.FileView;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.SyntaxException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was on disk at one moment.
 *
 * @param text null if there is no such file, or if it cannot be read
 * @param refusal why it cannot be edited; empty if it can
 */
record DiskFile(@Nullable String text, boolean executable, String refusal) {
    static DiskFile read(FileView disk, Path file) {
        try {
            return disk.bytes(file)
                    .map(bytes -> of(file, bytes, disk.isExecutable(file)))
                    .orElse(new DiskFile(null, false, ""));
        } catch (InputException e) {
            return new DiskFile(null, false, String.valueOf(e.getMessage()));
        }
    }

    Optional<String> readable() {
        if (text == null && !refusal.isEmpty()) {
            throw new InputException(refusal);
        }
        return Optional.ofNullable(text);
    }

    /** Starts a draft with the file's current text. */
    Draft draft(Path file) {
        if (!refusal.isEmpty()) {
            throw new InputException(refusal);
        }
        return Draft.unchanged(file, text, executable);
    }

    /** Refuses edits to invalid UTF-8, which could not be written back byte for byte. */
    private static DiskFile of(Path file, byte[] bytes, boolean executable) {
        String text = new String(bytes, UTF_8);
        int differs = Arrays.mismatch(bytes, text.getBytes(UTF_8));
        if (differs < 0) {
            return new DiskFile(text, executable, "");
        }
        int offset = new String(bytes, 0, differs, UTF_8).length();
        var problem = new SyntaxException(offset, "not UTF-8 text, so saving would damage it");
        return new DiskFile(
                text, executable, String.valueOf(problem.in(file, text).getMessage()));
    }
}
