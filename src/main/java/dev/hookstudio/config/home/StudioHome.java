package dev.hookstudio.config.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.UUID;

/** The studio's own folder for one user, outside every project. */
public record StudioHome(Path folder) {
    public static StudioHome under(Path home) {
        return new StudioHome(home.resolve(".hook-studio-user"));
    }

    /** A path in the folder, which is made private first: backups and drafts can hold secrets. */
    public Path writable(String name) {
        return SafeWriter.privateFolder(folder).resolve(name);
    }

    /** A readable file name that is unique to a path. */
    public static String key(Path path) {
        String name = Words.brief(String.valueOf(path.getFileName()), 40).replaceAll("[^\\w.-]", "_");
        return name + "-"
                + UUID.nameUUIDFromBytes(path.toString().getBytes(UTF_8))
                        .toString()
                        .substring(0, 8);
    }
}
