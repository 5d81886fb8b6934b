package dev.hookstudio.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A version of the user's files other than what is on disk: unsaved drafts, a git ref or another folder.
 *
 * @param projectFolder what stands in the project's place; null for the project itself
 */
public record Overlay(@Nullable Path projectFolder, Map<Path, Content> written, Set<Path> deleted) {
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

    public Overlay with(Map<Path, Content> more) {
        Map<Path, Content> all = new HashMap<>(written);
        all.putAll(more);
        return new Overlay(projectFolder, all, deleted);
    }

    /** Where on disk a file is that has not been written or deleted. */
    public Path onDisk(Path project, Path file) {
        return projectFolder != null && file.startsWith(project)
                ? projectFolder.resolve(project.relativize(file))
                : file;
    }
}
