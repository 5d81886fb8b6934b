package dev.hookstudio.sandbox;

import dev.hookstudio.text.Resources;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;

/** The paths that tools look at on every start, as {@code habits.txt} lists them. */
final class Habits {
    private static final String ABOVE = "ABOVE ";

    private record Habit(boolean above, PathMatcher programs, List<PathMatcher> paths) {
        static Habit of(String row) {
            boolean above = row.startsWith(ABOVE);
            List<PathMatcher> globs = Stream.of(row.split(" ", -1))
                    .skip(above ? 1 : 0)
                    .map(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob))
                    .toList();
            return new Habit(above, globs.get(0), globs.subList(1, globs.size()));
        }
    }

    private static final List<Habit> LISTED =
            Resources.rows(Habits.class, "habits.txt").map(Habit::of).toList();

    private Habits() {}

    static boolean include(List<String> programs, Path path, Path home) {
        Path named = path.startsWith(home) ? Path.of("~").resolve(home.relativize(path)) : path;
        return globs(false, programs).anyMatch(glob -> glob.matches(named) || glob.matches(path));
    }

    /** Whether an entry of a folder above the project may be what these programs listed that folder for. */
    static boolean mayBeSought(List<String> programs, Path entry) {
        List<PathMatcher> sought = globs(true, programs).toList();
        return sought.isEmpty() || sought.stream().anyMatch(glob -> glob.matches(entry.getFileName()));
    }

    private static Stream<PathMatcher> globs(boolean above, List<String> programs) {
        return LISTED.stream()
                .filter(habit -> habit.above() == above)
                .filter(habit -> programs.stream().map(Path::of).anyMatch(habit.programs()::matches))
                .flatMap(habit -> habit.paths().stream());
    }
}
