package dev.hookstudio.config.load;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.Repository;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The folders outside a project from which Claude Code reads.
 *
 * @param parents the folders whose agents and skills are loaded, nearest first
 * @param localRoot the folder whose Local settings are loaded as well as the project's
 * @param checkouts the checkouts that git needs to read
 * @param sameProject the project, and its place in the main checkout if it lies in a worktree
 */
record OuterFolders(List<Path> parents, Optional<Path> localRoot, List<Path> checkouts, List<Path> sameProject) {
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
                Stream.concat(above, main.stream()).filter(other).distinct().toList(),
                main,
                repository.stream()
                        .flatMap(git -> Stream.of(git.main(), git.root()))
                        .filter(other)
                        .distinct()
                        .toList(),
                Stream.concat(
                                Stream.of(project),
                                repository.stream()
                                        .map(git ->
                                                git.main().resolve(git.root().relativize(project))))
                        .toList());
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
