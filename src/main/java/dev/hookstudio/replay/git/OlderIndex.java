package dev.hookstudio.replay.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.Overlay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives the older version an index of its own. With today's, each older file would look like an uncommitted edit to a
 * handler that runs {@code git status}. With this one, a file looks edited in both versions or in neither.
 */
final class OlderIndex {
    private OlderIndex() {}

    /**
     * @param git a {@link Git#detached} repository on today's files
     * @param hidden today's files and folders that the older version lacks
     */
    static void addTo(Overlay.ExportedFiles restored, Set<Path> hidden, Git git)
            throws IOException, InterruptedException {
        Path root = restored.root();
        Path index = root.resolve(".git/index");
        Path exclude = root.resolve(".git/info/exclude");
        Files.createDirectories(restored.copyOf(exclude).getParent());
        Files.copy(index, git.index(), StandardCopyOption.COPY_ATTRIBUTES);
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
        Files.writeString(
                restored.copyOf(exclude),
                untracked.stream()
                        .map(file -> "\n/" + root.relativize(file).toString().replaceAll("[\\\\*?\\[ ]", "\\\\$0"))
                        .collect(joining("", excluded, "\n")));
        Files.copy(git.index(), restored.copyOf(index));
        restored.files().addAll(List.of(index, exclude));
    }
}
