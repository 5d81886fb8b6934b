package dev.hookstudio.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hookstudio.model.Overlay;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A folder that handlers may write to, while the real one stays as it is.
 *
 * @param at where handlers see it
 * @param lower what it starts with; null if it starts empty
 * @param upper the scratch folder that takes the writes
 */
record Mirror(Path at, @Nullable Path lower, Path upper) {
    Path inUpper(Path file) {
        return upper.resolve(at.relativize(file));
    }

    /** Copies the start in, for systems that cannot lay one folder over another. */
    void fill(Predicate<Path> leftOut) throws IOException {
        if (lower == null) {
            return;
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
                if (!attributes.isOther()
                        && !leftOut.test(seen)
                        && (attributes.isSymbolicLink() || Files.isReadable(file))) {
                    Files.copy(file, inUpper(seen), NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                return FileVisitResult.CONTINUE;
            }
        });
    }

    void write(Path file, Overlay.Content content) throws IOException {
        Path target = cleared(file);
        Files.write(target, content.bytes());
        if (content.executable() && !target.toFile().setExecutable(true)) {
            throw new AccessDeniedException(target.toString());
        }
    }

    /** Frees the file's place. A copied link on the way there is dropped, because it may lead to the user's real files. */
    Path cleared(Path file) throws IOException {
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
