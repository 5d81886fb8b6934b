package dev.hookstudio.replay.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.Overlay;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives the older version an index of its own. With today's, each older file would look like an uncommitted edit to a
 * handler that runs {@code git status}. With this one, a file looks edited in both versions or in neither.
 */
final class OlderIndex {
    private OlderIndex() {}

    /**
     * The older version's index and list of excluded files, under their paths. A linked worktree keeps both outside
     * its checkout. There are none before the first {@code git add}.
     *
     * @param hidden today's files and folders that the older version lacks
     * @param git a {@link Git#detached} repository on today's files
     */
    static Map<Path, Overlay.Content> of(Overlay.ExportedFiles restored, Set<Path> hidden, Git git)
            throws IOException, InterruptedException {
        Path root = restored.root();
        Path index = gitFile(root, "--git-path", "index");
        Path exclude = gitFile(root, "--git-path", "info/exclude");
        if (!Files.isRegularFile(index)) {
            return Map.of();
        }
        Files.copy(index, git.index(), StandardCopyOption.COPY_ATTRIBUTES);
        Path shared = gitFile(root, "--shared-index-path");
        if (Files.isRegularFile(shared)) {
            Files.copy(shared, git.index().resolveSibling(shared.getFileName()));
            git.list("update-index", "--no-split-index");
        }
        git.list("update-index", "-q", "--ignore-submodules", "--refresh");
        Set<String> edited = new HashSet<>(git.list("diff-files", "-z", "--name-only", "--ignore-submodules"));
        Set<Path> untracked = new HashSet<>(restored.files());
        List<String> clean = new ArrayList<>();
        List<String> dirty = new ArrayList<>();
        for (TrackedFile tracked : TrackedFile.in(git)) {
            Path file = root.resolve(tracked.name());
            boolean differs = untracked.remove(file)
                    || Stream.iterate(file, above -> above != null, Path::getParent)
                            .anyMatch(hidden::contains);
            if (differs && edited.contains(tracked.name())) {
                // Its older text may be the committed one. Another mode is an edit that leaves the text alone.
                dirty.add((tracked.mode().equals("100644") ? "100755 " : "100644 ") + tracked.id() + "\t"
                        + tracked.name());
            } else if (differs) {
                clean.add(tracked.name());
            }
        }
        git.listWithInput(dirty, "update-index", "-z", "--index-info");
        git.listWithInput(clean, "update-index", "--skip-worktree", "-z", "--stdin");
        String excluded = Files.isRegularFile(exclude) ? new String(Files.readAllBytes(exclude), UTF_8) : "";
        String excludes = untracked.stream()
                .map(file -> "\n/" + root.relativize(file).toString().replaceAll("[\\\\*?\\[ ]", "\\\\$0"))
                .collect(joining("", excluded, "\n"));
        return Map.of(
                index,
                new Overlay.Content(ByteBuffer.wrap(Files.readAllBytes(git.index())), false),
                exclude,
                Overlay.Content.of(excludes, false));
    }

    private static Path gitFile(Path root, String... query) throws IOException, InterruptedException {
        String[] arguments =
                Stream.concat(Stream.of("rev-parse"), Stream.of(query)).toArray(String[]::new);
        return root.resolve(Git.in(root).line(arguments)).normalize();
    }
}
