package dev.hookstudio.sandbox.mounts;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hookstudio.model.Overlay;
import dev.hookstudio.system.Disk;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder that handlers may write to, while the real one stays as it is.
 *
 * @param at where handlers see it
 * @param lower what it starts with; null if it starts empty
 * @param upper the scratch folder that takes the writes
 */
public record Mirror(Path at, @Nullable Path lower, Path upper) {
    public Path inUpper(Path file) {
        return upper.resolve(at.relativize(file));
    }

    public Path fromUpper(Path file) {
        return at.resolve(upper.relativize(file));
    }

    /**
     * A user namespace knows one owner and one group, and its overlay refuses writes to files of any other. Only the top
     * is looked at, since a walk would take longer than the handlers.
     */
    public boolean canBeOverlaid() {
        if (lower == null) {
            return true;
        }
        try (Stream<Path> inside = Files.list(lower)) {

            for (Path path : Stream.concat(Stream.of(lower), inside).toList()) {
                if (!Files.isSymbolicLink(path) && Files.isWritable(path) && !haveOneOwner(path, upper)) {
                    return false;
                }
            }
            return true;
        } catch (IOException changingOrUnreadable) {
            return false;
        }
    }

    public boolean hasAnotherOwner(Path file) {
        try {
            return lower != null && !haveOneOwner(file, upper);
        } catch (IOException goneOrClosed) {
            return false;
        }
    }

    static boolean haveOneOwner(Path one, Path other) throws IOException {
        return Files.readAttributes(one, "unix:uid,gid").equals(Files.readAttributes(other, "unix:uid,gid"));
    }

    /** Copies the lower folder, for systems without overlays. Returns what could not be copied, such as sockets. */
    List<Path> fill(Predicate<Path> leftOut) throws IOException {
        List<Path> lost = new ArrayList<>();
        if (lower == null) {
            return lost;
        }
        Files.walkFileTree(lower, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                Path seen = at.resolve(lower.relativize(folder));
                if (leftOut.test(seen) || (upper.startsWith(folder) && !folder.equals(lower))) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                Files.createDirectories(inUpper(seen));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                Path seen = at.resolve(lower.relativize(file));
                if (leftOut.test(seen)) {
                    return FileVisitResult.CONTINUE;
                }
                if (attributes.isOther() || !(attributes.isSymbolicLink() || Files.isReadable(file))) {
                    lost.add(seen);
                } else {
                    // Not COPY_ATTRIBUTES: with its old owner, the copy would be closed to handlers.
                    Path copy = Files.copy(file, inUpper(seen), NOFOLLOW_LINKS);
                    if (attributes.isRegularFile()) {
                        Files.setLastModifiedTime(copy, attributes.lastModifiedTime());
                    }
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                if (Files.exists(file, NOFOLLOW_LINKS)) {
                    lost.add(at.resolve(lower.relativize(file)));
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return lost;
    }

    /** The file that saving to a path would change, as long as the links on the way stay in this folder. */
    Path behindLinks(Path file) {
        if (lower == null) {
            return file;
        }
        Path start = lower.resolve(at.relativize(file));
        Path existing = Stream.iterate(start, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(start);
        Path real = Disk.realPath(existing).resolve(existing.relativize(start));
        return real.startsWith(lower) ? at.resolve(lower.relativize(real)) : file;
    }

    public void write(Path file, Overlay.Content content) throws IOException {
        Path target = cleared(file);
        Files.write(target, content.bytes());
        if (content.executable() && !target.toFile().setExecutable(true)) {
            throw new AccessDeniedException(target.toString());
        }
    }

    /** Makes room for a file in the upper folder. Links on the way are deleted, as they may lead to real files. */
    public Path cleared(Path file) throws IOException {
        Path target = upper;
        for (Path name : at.relativize(file)) {
            Files.createDirectories(target);
            target = target.resolve(name);
            if (!Files.isDirectory(target, NOFOLLOW_LINKS)) {
                Files.deleteIfExists(target);
            }
        }
        return target;
    }
}
