package dev.hookstudio.sync;

import dev.hookstudio.loads.HandlerFiles;
import dev.hookstudio.loads.HandlerFilesReader;
import dev.hookstudio.match.Wildcard;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sorts the files that some handlers load by what a sync does with them. */
final class NeededFiles {
    private static final List<Predicate<String>> NEVER_TAKEN = Resources.rows(NeededFiles.class, "never-taken.txt")
            .map(Wildcard::of)
            .toList();

    /** Scripts, and the data that they name in the folders for hooks. */
    final Set<Path> own = new TreeSet<>();
    /** Files elsewhere in the project that a command is given. A project may have its own under the same name. */
    final Set<Path> given = new TreeSet<>();
    /** Scripts that are personal, secret or installed. */
    final Set<Path> leftBehind = new TreeSet<>();
    /** Files that a link or {@code ..} finds outside the project. */
    final Set<Path> outside = new TreeSet<>();
    /** The environment variables that the code reads. */
    final Set<String> variables = new TreeSet<>();

    private final SyncedProject project;
    private final Path root;

    NeededFiles(SyncedProject project, List<Handler> handlers) {
        this.project = project;
        this.root = project.places.project();
        var reader = new HandlerFilesReader(project.view, Map.of(), file -> isShared(file) && project.holds(file));
        handlers.forEach(handler -> add(reader.of(handler)));
        given.removeAll(own);
    }

    boolean contains(Path file) {
        return own.contains(file) || given.contains(file);
    }

    private void add(HandlerFiles files) {
        variables.addAll(files.facts().variables());
        for (Path script : files.scripts().stream().filter(project.view::isFile).toList()) {
            if (isShared(script)) {
                take(script);
            } else if (script.startsWith(root)) {
                leftBehind.add(script);
            } else if (climbsTo(script, files)) {
                outside.add(script);
            }
        }
        files.data().stream().filter(this::isShared).forEach(this::take);
        files.given().stream()
                .filter(file -> isShared(file) && project.holds(file))
                .forEach(given::add);
    }

    private void take(Path file) {
        (project.holds(file) ? own : outside).add(file);
    }

    /** A path from the top or from the home folder means the same in every project, and one with {@code ..} does not. */
    private static boolean climbsTo(Path script, HandlerFiles files) {
        String name = String.valueOf(script.getFileName());
        return files.words().matches(Pattern.compile("\\.\\./[^\\s\"']{0,200}" + Pattern.quote(name)));
    }

    private boolean isShared(Path file) {
        return file.startsWith(root)
                && Stream.of(project.name(file).split("/", -1))
                        .noneMatch(name -> NEVER_TAKEN.stream().anyMatch(pattern -> pattern.test(name)));
    }
}
