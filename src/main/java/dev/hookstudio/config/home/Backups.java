package dev.hookstudio.config.home;

import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.text.InputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the earlier versions of saved files, as plain copies named by their time. */
public final class Backups {
    private static final int MAX_VERSIONS = 30;
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH-mm-ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);

    private final StudioHome home;

    public Backups(StudioHome home) {
        this.home = home;
    }

    /** Newest first. */
    public List<Path> of(Path file) {
        File[] copies = home.folder().resolve(folder(file)).toFile().listFiles();
        return copies == null
                ? List.of()
                : Stream.of(copies)
                        .map(File::toPath)
                        .sorted(Comparator.reverseOrder())
                        .toList();
    }

    public void keep(Path file, byte[] bytes) {
        SafeWriter.write(home.writable(folder(file)).resolve(STAMP.format(Instant.now())), bytes, false);
        for (Path old : of(file).stream().skip(MAX_VERSIONS).toList()) {
            try {
                Files.deleteIfExists(old);
            } catch (IOException e) {
                throw InputException.of(old, e);
            }
        }
    }

    private static String folder(Path file) {
        return "backups/" + StudioHome.key(file);
    }
}
