package dev.hookstudio.sandbox.watch;

import dev.hookstudio.text.Resources;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;

/** Paths that tools check on every start. Missing one of them raises no doubt. */
final class IgnoredStartupPaths {
    private static final String ABOVE = "ABOVE ";

    private record IgnoredPaths(boolean above, PathMatcher programs, List<PathMatcher> paths) {
        static IgnoredPaths of(String row) {
            boolean above = row.startsWith(ABOVE);
            List<PathMatcher> globs = Stream.of(row.split(" ", -1))
                    .skip(above ? 1 : 0)
                    .map(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob))
                    .toList();
            return new IgnoredPaths(above, globs.get(0), globs.subList(1, globs.size()));
        }
    }

    private static final List<IgnoredPaths> LISTED = Resources.rows(
                    IgnoredStartupPaths.class, "ignored-startup-paths.txt")
            .map(IgnoredPaths::of)
            .toList();

    private IgnoredStartupPaths() {}

    static boolean include(List<String> programs, Path path, Path home) {
        Path named = path.startsWith(home) ? Path.of("~").resolve(home.relativize(path)) : path;
        return globs(false, programs).anyMatch(glob -> glob.matches(named) || glob.matches(path));
    }

    /** Whether these programs may have been looking for this entry when they listed a folder above the project. */
    static boolean mayBeSought(List<String> programs, Path entry) {
        List<PathMatcher> sought = globs(true, programs).toList();
        return sought.isEmpty() || sought.stream().anyMatch(glob -> glob.matches(entry.getFileName()));
    }

    private static Stream<PathMatcher> globs(boolean above, List<String> programs) {
        return LISTED.stream()
                .filter(row -> row.above() == above)
                .filter(row -> programs.stream().map(Path::of).anyMatch(row.programs()::matches))
                .flatMap(row -> row.paths().stream());
    }
}
