package dev.hookstudio.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the user's files as an {@link Overlay} has them. */
public record FileView(Places places, Overlay overlay) {
    /** The largest settings file, script or case that is read. */
    public static final int MAX_BYTES = 8 << 20;

    /** The file's text with its BOM and line ends, if there is such a file. */
    public Optional<String> read(Path file) {
        return bytes(file).map(bytes -> new String(bytes, UTF_8));
    }

    /** Like {@link #read}, but throws if the path exists and is not a readable file. */
    public Optional<String> readStrictly(Path file) {
        readFailure(file).ifPresent(why -> {
            throw new InputException(file + ": " + why);
        });
        return read(file);
    }

    /** Why the path cannot be read as a file. Empty if it can, or does not exist. */
    public Optional<String> readFailure(Path file) {
        return overlay.written().containsKey(file) || isDeleted(file) ? Optional.empty() : ReadFailure.at(onDisk(file));
    }

    public Optional<byte[]> bytes(Path file) {
        Overlay.Content draft = overlay.written().get(file);
        if (draft != null) {
            return Optional.of(draft.bytes());
        }
        if (!isFile(file)) {
            return Optional.empty();
        }
        try {
            if (Files.size(onDisk(file)) > MAX_BYTES) {
                throw new InputException(
                        file + ": larger than " + (MAX_BYTES >> 20) + " MiB, the most that the studio reads");
            }
            return Optional.of(Files.readAllBytes(onDisk(file)));
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    public boolean isFile(Path file) {
        return overlay.written().containsKey(file) || (!isDeleted(file) && Files.isRegularFile(onDisk(file)));
    }

    public boolean isFolder(Path file) {
        return Files.isDirectory(onDisk(file));
    }

    /** Whether a folder is there, if only because a draft lies in it. */
    public boolean holds(Path folder) {
        return isFolder(folder) || overlay.written().keySet().stream().anyMatch(file -> file.startsWith(folder));
    }

    public boolean isExecutable(Path file) {
        Overlay.Content draft = overlay.written().get(file);
        return draft != null ? draft.executable() : isFile(file) && Files.isExecutable(onDisk(file));
    }

    /** The regular files in a folder, down to a depth, by name. */
    public List<Path> list(Path folder, int depth) {
        return find(folder, depth, file -> true).stream().filter(this::isFile).toList();
    }

    /**
     * The wanted paths in a folder, down to a depth, sorted, readable or not. Unreadable folders and broken links to
     * folders are included, since they may hide more. {@link #readStrictly} says what is wrong with each.
     */
    public List<Path> find(Path folder, int depth, Predicate<Path> wanted) {
        Set<Path> found = new TreeSet<>();
        new Search(this, folder, depth, wanted, found).visit(folder, List.of());
        overlay.written().keySet().stream()
                .filter(file -> file.startsWith(folder) && levels(folder, file) <= depth && wanted.test(file))
                .forEach(found::add);
        return found.stream()
                .filter(file -> overlay.written().containsKey(file) || !isDeleted(file))
                .toList();
    }

    /** How far below a folder a path lies. */
    public static int levels(Path folder, Path path) {
        return path.getNameCount() - folder.getNameCount();
    }

    /** Where the overlay keeps this file or folder on disk. Drafts are not considered. */
    public Path onDisk(Path file) {
        return disk().locate(file);
    }

    /** A git ref needs no check here: {@link #onDisk} already finds nothing for a file that the ref lacks. */
    private boolean isDeleted(Path file) {
        return overlay.restored() == null && overlay.deleted().contains(file);
    }

    private OverlaidDisk disk() {
        return new OverlaidDisk(places.project(), overlay);
    }

    private record Search(FileView view, Path top, int depth, Predicate<Path> wanted, Set<Path> found) {

        void visit(Path path, List<Path> above) {
            Path real = view.onDisk(path);
            boolean mayHoldMore = levels(top, path) < depth;
            if (mayHoldMore && Files.isDirectory(real)) {
                enter(path, real, above);
            } else if (path.equals(top) || !Files.exists(real, LinkOption.NOFOLLOW_LINKS)) {
                if (!Files.isRegularFile(real) && ReadFailure.at(real).isPresent()) {
                    found.add(path);
                }
            } else {
                String name = String.valueOf(path.getFileName());
                boolean brokenFolderLink = mayHoldMore && !Files.exists(real) && !name.matches("(?s).*\\.\\p{Alpha}+");
                // Emacs marks a file that is being edited with a dead link.
                if ((brokenFolderLink || wanted.test(path)) && !name.startsWith(".#")) {
                    found.add(path);
                }
            }
        }

        private void enter(Path folder, Path real, List<Path> above) {
            try {
                Path identity = real.toRealPath();
                // Skip links back to a parent, which would loop.
                if (!above.contains(identity)) {
                    List<Path> chain =
                            Stream.concat(above.stream(), Stream.of(identity)).toList();
                    view.disk().children(folder).forEach(child -> visit(child, chain));
                }
            } catch (IOException closedOrGone) {
                ReadFailure.at(real).ifPresent(why -> found.add(folder));
            }
        }
    }
}
