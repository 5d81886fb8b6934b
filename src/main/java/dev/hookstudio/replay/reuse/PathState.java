package dev.hookstudio.replay.reuse;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hookstudio.system.Fingerprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;

/**
 * What a handler finds at a path. The path's parents contain no links.
 *
 * @param mode the type and permissions from {@code lstat}; 0 if nothing is there
 * @param content a link's target, a file's {@link FileOnDisk} or draft, a listed folder's entries, or else empty
 */
record PathState(Path path, int mode, Object content) {
    static final int FILE = 0100000;
    static final int FOLDER = 0040000;
    private static final int LINK = 0120000;
    private static final int TYPE = 0170000;

    /** A file on disk. It uses the change time, because programs can set back the modification time. */
    private record FileOnDisk(Path file, Fingerprint lastChange) {
        boolean hasBytesOf(FileOnDisk other) {
            try {
                return lastChange.size() == other.lastChange.size()
                        && Files.mismatch(file, other.file) < 0
                        && isCurrent()
                        && other.isCurrent();
            } catch (IOException unreadable) {
                return false;
            }
        }

        private boolean isCurrent() {
            return equals(of(file, file).content());
        }
    }

    static PathState absent(Path path) {
        return new PathState(path, 0, "");
    }

    /** Reads the state of {@code path} from {@code onDisk}, where this version's copy of it is. */
    static PathState of(Path path, Path onDisk) {
        try {
            Map<String, Object> status = Files.readAttributes(onDisk, "unix:mode,size,ctime", NOFOLLOW_LINKS);
            int mode = (int) requireNonNull(status.get("mode"));
            return new PathState(
                    path,
                    mode,
                    switch (mode & TYPE) {
                        case FOLDER -> "";
                        case LINK -> Files.readSymbolicLink(onDisk);
                        default ->
                            new FileOnDisk(onDisk, new Fingerprint((long) requireNonNull(status.get("size")), (FileTime)
                                    requireNonNull(status.get("ctime"))));
                    });
        } catch (IOException missingOrUnreadable) {
            return absent(path);
        }
    }

    /** Never equal, so it prevents reuse. */
    static PathState unknown(Path path) {
        return new PathState(path, 0, new Object());
    }

    int type() {
        return mode & TYPE;
    }

    /** Files with the same mode and bytes match, whatever their times. */
    boolean matches(PathState other) {
        return equals(other)
                || (path.equals(other.path)
                        && mode == other.mode
                        && type() == FILE
                        && content instanceof FileOnDisk mine
                        && other.content instanceof FileOnDisk theirs
                        && mine.hasBytesOf(theirs));
    }
}
