package dev.hookstudio.replay.git;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hookstudio.model.Overlay;
import dev.hookstudio.system.ScratchFolder;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Builds the overlay for a git commit. It exports the files that differ from the disk, submodules included, and lists
 * the files that the commit does not have.
 */
final class GitRefExport {
    private final Path root;
    private final ScratchFolder scratch = new ScratchFolder();
    private final Overlay.ExportedFiles restored;
    /** The commit's files, and the folders above them. */
    private final Set<Path> committedFiles = new HashSet<>();

    private final Set<Path> folders = new HashSet<>();
    private final Set<Path> unrestoredSubmodules = new HashSet<>();
    /** The commit that each submodule is at today. */
    private final Map<Path, String> submodules = new HashMap<>();

    private final Map<Path, String> movedSubmodules = new TreeMap<>();
    private final Set<Path> skipped = new HashSet<>();
    private final List<String> gaps = new ArrayList<>();

    private GitRefExport(Path root) throws IOException {
        this.root = root;
        this.restored = new Overlay.ExportedFiles(
                root, Files.createDirectory(scratch.folder().resolve("files")), new HashSet<>());
        scratch.closeWhenUnreachable(restored);
    }

    /** The root is a checkout, or the subfolder {@code prefix} of one. */
    static OlderVersion of(Path root, String commit, String prefix, Path project)
            throws IOException, InterruptedException {
        var export = new GitRefExport(root);
        Set<Path> today = new HashSet<>();
        export.listToday(root, today);
        Git git = Git.in(root);
        Path objects = root.resolve(git.line("rev-parse", "--git-path", "objects"));
        export.restore(root, git, objects, commit, prefix);
        export.folders.add(project);
        Set<Path> hidden = export.notInCommit(today);
        export.hideCompiledPython(hidden);
        Map<Path, Overlay.Content> index = prefix.isEmpty()
                ? OlderIndex.of(export.restored, hidden, Git.detached(export.scratch.folder(), objects, root, commit))
                : Map.of();
        return new OlderVersion(
                new Overlay(null, index, hidden, export.restored), List.copyOf(export.gaps), export.movedSubmodules);
    }

    /** Python takes a compiled module for its source if time and size agree, as they now may with today's. */
    private void hideCompiledPython(Set<Path> hidden) {
        restored.files().stream()
                .filter(file -> file.toString().endsWith(".py"))
                .map(file -> file.resolveSibling("__pycache__"))
                .filter(cache -> existsWithoutLinks(cache) && !folders.contains(cache))
                .forEach(hidden::add);
    }

    /** Collects the files that git does not ignore. Nested repositories that are not submodules are left out. */
    private void listToday(Path folder, Set<Path> today) throws IOException, InterruptedException {
        Git git = Git.in(folder);
        git.list("ls-files", "-z", "--others", "--exclude-standard").stream()
                .filter(name -> !name.endsWith("/"))
                .map(folder::resolve)
                .forEach(today::add);
        for (TrackedFile tracked : TrackedFile.in(git)) {
            Path path = folder.resolve(tracked.name());
            if (tracked.isSubmodule()) {
                submodules.put(
                        path,
                        isCheckout(path)
                                ? Git.in(path).tryLine("rev-parse", "HEAD").orElse("")
                                : tracked.id());
            }
            if (!existsWithoutLinks(path)) {
                if (tracked.skipped()) {
                    skipped.add(path);
                }
            } else if (tracked.isSubmodule() && isCheckout(path)) {
                listToday(path, today);
            } else if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
                today.add(path);
            }
        }
    }

    private void restore(Path folder, Git own, Path objects, String commit, String prefix)
            throws IOException, InterruptedException {
        Path workTree = existsWithoutLinks(folder) && (folder.equals(root) || Files.isDirectory(folder, NOFOLLOW_LINKS))
                ? folder
                : Files.createTempDirectory(scratch.folder(), "empty");
        Git git = Git.detached(scratch.folder(), objects, workTree, commit);
        String autocrlf =
                "core.autocrlf=" + own.tryLine("config", "core.autocrlf").orElse("false");
        git.list("read-tree", commit + ":" + prefix);
        git.list("-c", autocrlf, "update-index", "-q", "--ignore-submodules", "--refresh");
        Set<String> differing =
                new TreeSet<>(git.list("-c", autocrlf, "diff-files", "-z", "--name-only", "--ignore-submodules"));
        differing.removeIf(name -> skipped.contains(folder.resolve(name)));
        for (TrackedFile tracked : TrackedFile.in(git)) {
            Path path = folder.resolve(tracked.name());
            if (!tracked.isSubmodule()) {
                committedFiles.add(path);
                Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
                        .takeWhile(above -> !folders.contains(above))
                        .toList()
                        .forEach(folders::add);
            } else if (!skipped.contains(path)) {
                differing.remove(tracked.name());
                restoreSubmodule(path, tracked, own, git, commit);
            }
        }
        git.listWithInput(
                differing,
                "-c",
                autocrlf,
                "checkout-index",
                "-z",
                "--stdin",
                "--prefix=" + restored.copyOf(folder) + "/");
        for (String name : differing) {
            Path file = folder.resolve(name);
            Path kept = restored.copyOf(file);
            restored.files().add(file);
            // A handler that compares times must not find the older file to be the newest.
            if (Files.isRegularFile(kept, NOFOLLOW_LINKS) && Files.isRegularFile(file)) {
                Files.setLastModifiedTime(kept, Files.getLastModifiedTime(file));
            }
            if (Files.isSymbolicLink(kept)
                    && !file.resolveSibling(Files.readSymbolicLink(kept))
                            .normalize()
                            .startsWith(root)) {
                gaps.add(root.relativize(file)
                        + " was a link that leaves the repository, so git has no older version of its target");
            }
        }
        noteFilters(own, git.listWithInput(differing, "check-attr", "-z", "--stdin", "filter"));
    }

    /** The attributes come in threes: a path, the attribute's name and its value. */
    private void noteFilters(Git own, List<String> attributes) throws InterruptedException {
        Map<String, List<String>> byFilter = new TreeMap<>();
        for (int at = 0; at + 2 < attributes.size(); at += 3) {
            byFilter.computeIfAbsent(attributes.get(at + 2), name -> new ArrayList<>())
                    .add(attributes.get(at));
        }
        byFilter.remove("unspecified");
        for (Map.Entry<String, List<String>> filter : byFilter.entrySet()) {
            String key = "filter." + filter.getKey();
            if (own.tryLine("config", key + ".smudge").isPresent()
                    || own.tryLine("config", key + ".process").isPresent()) {
                gaps.add("git's filter " + filter.getKey() + " was not run, so the older version has "
                        + Words.count(filter.getValue().size(), "file") + " as git stores them, such as "
                        + filter.getValue().get(0));
            }
        }
    }

    private void restoreSubmodule(Path path, TrackedFile tracked, Git parent, Git reader, String commit)
            throws IOException, InterruptedException {
        boolean checkedOut = isCheckout(path);
        Git own = checkedOut ? Git.in(path) : parent;
        String objects =
                checkedOut ? "objects" : "modules/" + submoduleName(reader, commit, tracked.name()) + "/objects";
        Path store = own.folder().resolve(own.line("rev-parse", "--git-path", objects));
        // A submodule that was deinitialised is empty on disk, although git still has its objects.
        boolean deinitialised = !checkedOut
                && Files.isDirectory(path, NOFOLLOW_LINKS)
                && children(path).isEmpty();
        if (deinitialised || !Files.isDirectory(store)) {
            skipSubmodule(path, tracked, "is not checked out. Run: git submodule update --init --recursive");
        } else if (Git.detached(scratch.folder(), store, scratch.folder(), tracked.id())
                .tryLine("cat-file", "-e", tracked.id())
                .isEmpty()) {
            skipSubmodule(
                    path,
                    tracked,
                    "lacks its older commit, so both versions see today's. Run in it: git fetch origin "
                            + tracked.id());
        } else {
            restore(path, own, store, tracked.id(), "");
        }
    }

    private void skipSubmodule(Path submodule, TrackedFile older, String why) {
        String today = submodules.getOrDefault(submodule, "none");
        if (!today.equals(older.id())) {
            movedSubmodules.put(submodule, older.id() + " > " + today);
        }
        unrestoredSubmodules.add(submodule);
        gaps.add("the submodule " + root.relativize(submodule) + " " + why);
    }

    /** Git stores a moved or removed submodule under its name, which defaults to its first path. */
    private static String submoduleName(Git git, String commit, String path) throws InterruptedException {
        return git
                .tryLine("config", "--blob", commit + ":.gitmodules", "--get-regexp", "^submodule\\..*\\.path$")
                .stream()
                .flatMap(String::lines)
                .filter(row -> row.endsWith(".path " + path))
                .map(row -> row.substring("submodule.".length(), row.length() - (".path " + path).length()))
                .findFirst()
                .orElse(path);
    }

    /**
     * The paths to hide because the commit does not have them. A folder with nothing else in it is hidden whole. Paths
     * below a file or link of the commit are already hidden by it.
     */
    private Set<Path> notInCommit(Set<Path> today) throws IOException {
        Set<Path> notInCommit = new HashSet<>(today);
        notInCommit.removeIf(file -> Stream.iterate(file, Objects::nonNull, Path::getParent)
                .anyMatch(above -> committedFiles.contains(above) || unrestoredSubmodules.contains(above)));
        TreeSet<Path> deepestFirst = new TreeSet<>(Comparator.reverseOrder());
        notInCommit.forEach(file -> deepestFirst.add(requireNonNull(file.getParent())));
        while (!deepestFirst.isEmpty()) {
            Path folder = requireNonNull(deepestFirst.pollFirst());
            if (!folders.contains(folder) && !folder.equals(root)) {
                List<Path> inside = children(folder);
                if (inside.stream()
                        .allMatch(child -> notInCommit.contains(child)
                                || (child.endsWith(".git") && Files.isRegularFile(child)))) {
                    inside.forEach(notInCommit::remove);
                    notInCommit.add(folder);
                    deepestFirst.add(requireNonNull(folder.getParent()));
                }
            }
        }
        return notInCommit;
    }

    private boolean isCheckout(Path folder) {
        return existsWithoutLinks(folder.resolve(".git"));
    }

    /** Whether the path exists, with no link among its parents. */
    private boolean existsWithoutLinks(Path path) {
        return Files.exists(path, NOFOLLOW_LINKS)
                && Stream.iterate(path.getParent(), above -> above != null && !root.startsWith(above), Path::getParent)
                        .noneMatch(Files::isSymbolicLink);
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> inside = Files.list(folder)) {
            return inside.toList();
        }
    }
}
