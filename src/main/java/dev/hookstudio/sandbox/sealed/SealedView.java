package dev.hookstudio.sandbox.sealed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hookstudio.system.Disk;
import dev.hookstudio.text.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * All that a sealed program sees of the disk. It starts with the system's programs, and nothing else. What is added
 * stands at its real path, behind the same links as on this machine.
 */
public final class SealedView {
    private static final Path ROOT = Path.of("/");
    private static final int MAX_LINKS = 40;
    private static final byte[] EMPTY = {};

    // No key goes through a link.
    private final Set<Path> folders = new TreeSet<>();
    private final Map<Path, byte[]> files = new HashMap<>();
    private final Map<Path, Path> links = new HashMap<>();
    private final Set<Path> shown = new TreeSet<>();
    private final Set<Path> covered = new TreeSet<>();

    public SealedView() {
        Resources.rows(SealedView.class, "system-paths.txt")
                .flatMap(SealedView::matching)
                .forEach(this::show);
    }

    /** Adds a path as far as it exists: its folders and links, and an empty file in place of a file. */
    public void outline(Path path) {
        follow(path).filter(Files::exists).ifPresent(real -> {
            if (Files.isDirectory(real)) {
                folders.add(real);
            } else {
                files.putIfAbsent(real, EMPTY);
            }
        });
    }

    /** Adds a real file or folder, to be read. */
    public void show(Path path) {
        outline(path);
        follow(path).filter(Files::exists).ifPresent(shown::add);
    }

    /** Adds a folder, whether or not it exists. */
    public void addFolder(Path path) {
        follow(path).ifPresent(folders::add);
    }

    /** Adds a folder that holds only what is put in it, even if it lies in one that is shown, as /usr/src/app does. */
    public void cover(Path path) {
        addFolder(path);
        follow(path).ifPresent(covered::add);
    }

    public void addFile(Path path, String text) {
        addFile(path, text.getBytes(UTF_8));
    }

    public void addFile(Path path, byte[] content) {
        follow(path).ifPresent(real -> files.put(real, content));
    }

    /** What a file holds in this view; empty if it is not there. */
    public String text(Path path) {
        return new String(follow(path).map(files::get).orElse(EMPTY), UTF_8);
    }

    /** Each mount point with its source, outermost first, for a view that was written to this folder. */
    Map<Path, Path> mounts(Path root) {
        Map<Path, Path> mounts = new TreeMap<>(Map.of(ROOT, root));
        shown.forEach(path -> mounts.put(path, path));
        covered.stream()
                .filter(folder -> shown.stream().anyMatch(folder::startsWith) && Files.isDirectory(folder))
                .forEach(folder -> mounts.put(folder, under(root, folder)));
        return mounts;
    }

    /** Links are made last, so that no write can follow one to a real file. */
    void writeTo(Path root) throws IOException {
        Set<Path> all = new TreeSet<>(folders);
        Stream.concat(files.keySet().stream(), links.keySet().stream()).forEach(path -> all.add(path.getParent()));
        for (Path folder : all) {
            Files.createDirectories(under(root, folder));
        }
        for (Map.Entry<Path, byte[]> file : files.entrySet()) {
            Path copy = under(root, file.getKey());
            if (!Files.isDirectory(copy)) {
                Files.write(copy, file.getValue()).toFile().setExecutable(isScript(file.getValue()));
            }
        }
        for (Map.Entry<Path, Path> link : links.entrySet()) {
            Files.createSymbolicLink(under(root, link.getKey()), link.getValue());
        }
    }

    private static boolean isScript(byte[] content) {
        return content.length > 2 && content[0] == '#' && content[1] == '!';
    }

    /** Where a path leads, noting the folders and links on the way. Empty if the links form a loop. */
    private Optional<Path> follow(Path path) {
        Path rest = path;
        for (int followed = 0; followed <= MAX_LINKS; followed++) {
            Path here = ROOT;
            int next = 0;
            while (next < rest.getNameCount() && !Files.isSymbolicLink(here)) {
                if (Files.isDirectory(here, NOFOLLOW_LINKS)) {
                    folders.add(here);
                }
                here = here.resolve(rest.getName(next++)).normalize();
            }
            if (!Files.isSymbolicLink(here)) {
                return Optional.of(here);
            }
            Path target = here.resolveSibling(links.computeIfAbsent(here, SealedView::targetOf));
            rest = next < rest.getNameCount() ? target.resolve(rest.subpath(next, rest.getNameCount())) : target;
        }
        return Optional.empty();
    }

    private static Path targetOf(Path link) {
        try {
            return Files.readSymbolicLink(link);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path under(Path root, Path path) {
        return root.resolve(ROOT.relativize(path));
    }

    private static Stream<Path> matching(String row) {
        if (!row.endsWith("*")) {
            return Stream.of(Path.of(row));
        }
        String start = row.substring(0, row.length() - 1);
        return Disk.children(requireNonNull(Path.of(start).getParent())).stream()
                .filter(path -> path.toString().startsWith(start));
    }
}
