package dev.hookstudio.config.load;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.Repository;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The folders outside a project from which Claude Code reads.
 *
 * @param parents the folders above it whose agents and skills are loaded, nearest first
 * @param main the repository's main checkout, unless that is the project. Its Local settings are loaded too
 * @param checkouts the checkouts that git needs to read
 * @param checkout the root of the project's own checkout, or the project if it has none
 */
record OuterFolders(List<Path> parents, Optional<Path> main, List<Path> checkouts, Path checkout) {
    static OuterFolders of(FileView view, Map<Path, String> unsearched) {
        Path project = view.places().project();
        // A home's .claude is the User layer. Skip the real home too, even when another home is given.
        List<Path> homes = List.of(view.places().home(), Path.of(System.getProperty("user.home")));
        Predicate<Path> other = folder -> !folder.equals(project) && !homes.contains(folder);
        Optional<Repository> repository = Repository.around(project, view, unsearched);
        Stream<Path> above = Stream.iterate(project, Objects::nonNull, Path::getParent)
                .takeWhile(folder -> !homes.contains(folder)
                        && repository.map(git -> folder.startsWith(git.root())).orElse(true));
        Optional<Path> main = repository.map(Repository::main).filter(other);
        return new OuterFolders(
                above.filter(other).toList(),
                main,
                repository.stream()
                        .flatMap(git -> Stream.of(git.main(), git.root()))
                        .filter(other)
                        .distinct()
                        .toList(),
                repository.map(Repository::root).orElse(project));
    }

    /** Where agents, skills or commands are found. A worktree that lacks the folder has that of the main checkout. */
    Stream<Path> foldersOf(String kind, FileView view) {
        Path folder = Path.of(".claude", kind);
        return Stream.of(
                        Stream.of(view.places().project()),
                        parents.stream(),
                        main.stream().filter(other -> !view.holds(checkout.resolve(folder))))
                .flatMap(owners -> owners)
                .map(owner -> owner.resolve(folder));
    }

    /** Whether a folder is the project, or lies anywhere in its repository or a worktree of it. */
    boolean isSameProject(Path folder, FileView view) {
        return folder.equals(view.places().project())
                || Repository.around(folder, view, new HashMap<>())
                        .filter(git -> git.main().equals(main.orElse(checkout)))
                        .isPresent();
    }

    /** The checkouts, and each parent that has handlers, since its scripts lie there too. */
    List<Path> inUse(List<HookFile> files) {
        Stream<Path> withHandlers = parents.stream()
                .filter(parent -> files.stream()
                        .anyMatch(file ->
                                !file.handlers().isEmpty() && file.path().startsWith(parent.resolve(".claude"))));
        return Stream.concat(checkouts.stream(), withHandlers).distinct().toList();
    }
}
