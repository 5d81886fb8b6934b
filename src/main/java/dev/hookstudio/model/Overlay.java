package dev.hookstudio.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A version of the user's files other than what is on disk: unsaved drafts, a git ref or another folder.
 *
 * @param projectFolder what stands in the project's place; null for the project itself
 * @param deleted files, and folders with all that is in them on disk
 * @param restored the files of a git ref that are not as on disk; null unless this is one
 */
public record Overlay(
        @Nullable Path projectFolder,
        Map<Path, Content> written,
        Set<Path> deleted,
        @Nullable ExportedFiles restored) {
    public static final Overlay NONE = new Overlay(null, Map.of(), Set.of());

    /** The bytes of one file. */
    public record Content(ByteBuffer buffer, boolean executable) {
        public static Content of(String text, boolean executable) {
            return new Content(ByteBuffer.wrap(text.getBytes(UTF_8)), executable);
        }

        public byte[] bytes() {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return bytes;
        }
    }

    /**
     * Files and links exported from a git ref. They are kept on disk, since most are never read.
     *
     * @param root the folder that they overlay
     * @param files their paths below the root
     */
    public record ExportedFiles(Path root, Path folder, Set<Path> files) {
        /** Where the exported copy of a path would be. */
        public Path copyOf(Path path) {
            return folder.resolve(root.relativize(path));
        }
    }

    public Overlay(@Nullable Path projectFolder, Map<Path, Content> written, Set<Path> deleted) {
        this(projectFolder, written, deleted, null);
    }

    /** Whether the path, or a folder above it, is deleted, and nothing is in its place. */
    public boolean deletes(Path file) {
        return !deleted.isEmpty()
                && !written.containsKey(file)
                && !restores(file)
                && Stream.iterate(file, Objects::nonNull, Path::getParent).anyMatch(deleted::contains);
    }

    public boolean restores(Path file) {
        return restored != null && restored.files().contains(file);
    }

    public Overlay with(Map<Path, Content> more) {
        Map<Path, Content> all = new HashMap<>(written);
        all.putAll(more);
        return new Overlay(projectFolder, all, deleted, restored);
    }

    /** Where to read a file that the overlay neither writes nor deletes. Links are not followed. */
    public Path onDisk(Path project, Path file) {
        if (restored != null && restores(file)) {
            return restored.copyOf(file);
        }
        return projectFolder != null && file.startsWith(project)
                ? projectFolder.resolve(project.relativize(file))
                : file;
    }
}
