package dev.hookstudio.config;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.InputException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The git repository that a folder lies in, found from its {@code .git} files.
 *
 * @param root the top of the folder's own checkout
 * @param main the main checkout if the root is a linked worktree, and otherwise the root
 */
public record Repository(Path root, Path main) {
    /** The project's folder, and the same place in each other checkout of its repository. */
    public static List<Path> checkoutsOf(Places places) {
        var disk = new FileView(places, Overlay.NONE);
        Set<Path> checkouts = new LinkedHashSet<>(List.of(places.project()));
        around(places.project(), disk, new HashMap<>())
                .ifPresent(repository -> repository
                        .checkouts(disk)
                        .forEach(root -> checkouts.add(root.resolve(repository.root.relativize(places.project())))));
        return List.copyOf(checkouts);
    }

    /** The top of the checkout that a folder lies in, or the folder itself if it lies in none. */
    public static Path rootOf(Path folder) {
        return checkoutAround(folder).orElse(folder);
    }

    private static Optional<Path> checkoutAround(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(at -> Files.exists(at.resolve(".git")))
                .findFirst();
    }

    private Stream<Path> checkouts(FileView disk) {
        File[] linked =
                requireNonNullElse(main.resolve(".git/worktrees").toFile().listFiles(), new File[0]);
        return Stream.concat(
                Stream.of(main), Stream.of(linked).sorted().flatMap(own -> worktree(own.toPath(), disk).stream()));
    }

    private static Optional<Path> worktree(Path own, FileView disk) {
        try {
            return target(own.resolve("gitdir"), disk).map(Path::getParent);
        } catch (InputException | InvalidPathException gitIgnoresItToo) {
            return Optional.empty();
        }
    }

    public static Optional<Repository> around(Path folder, FileView view, Map<Path, String> unsearched) {
        return checkoutAround(folder)
                .map(root -> new Repository(
                        root, mainCheckout(root, view, unsearched).orElse(root)));
    }

    private static Optional<Path> mainCheckout(Path root, FileView view, Map<Path, String> unsearched) {
        Path link = root.resolve(".git");
        if (Files.isDirectory(link)) {
            return Optional.empty();
        }
        // Ignore the overlay: every version of the project belongs to this checkout.
        var disk = new FileView(view.places(), Overlay.NONE);
        try {
            // Require the link back, or an unpacked archive could expose any repository to the sandbox.
            return target(link, disk)
                    .filter(own -> target(own.resolve("gitdir"), disk)
                            .filter(back -> ReadFailure.isSameFile(back, link))
                            .isPresent())
                    .flatMap(own -> target(own.resolve("commondir"), disk)
                            .filter(common -> own.startsWith(common) && common.endsWith(".git")))
                    .map(Path::getParent);
        } catch (InputException | InvalidPathException e) {
            unsearched.put(link, "The hooks of a main checkout may be missing: " + e.getMessage());
            return Optional.empty();
        }
    }

    private static Optional<Path> target(Path file, FileView disk) {
        return disk.readStrictly(file)
                .map(text -> file.resolveSibling(
                                text.replaceFirst("^gitdir:", "").strip())
                        .normalize());
    }
}
