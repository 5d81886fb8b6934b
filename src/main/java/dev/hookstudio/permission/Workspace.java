package dev.hookstudio.permission;

import dev.hookstudio.match.PathPattern;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The working folders, and where a path lies among them once links are followed. */
final class Workspace {
    private static final int REMEMBERED = 2_000;
    private static final int LONGEST_PATH = 4096;

    /**
     * A path, and what it leads to if that is another.
     *
     * @param spellings the names of each
     * @param inside whether all of them are in the working folders
     */
    record Location(
            Path path,
            List<List<String>> spellings,
            boolean inside,
            @Nullable String protectedPart) {
        List<String> names() {
            return spellings.get(0);
        }
    }

    private record Written(Path from, String text) {}

    final Places places;
    final Location project;
    private final UnaryOperator<Path> realPath;
    private final List<Path> folders = new ArrayList<>();
    /** A folder that is itself behind a link keeps the name by which rules know it. */
    private final Map<Path, Path> knownAs = new LinkedHashMap<>();
    /** Following links asks the disk, and a recording names the same files again and again. */
    private final Map<Written, Location> located = new ConcurrentHashMap<>();

    Workspace(Permissions permissions, Places places, UnaryOperator<Path> realPath) {
        this.places = places;
        this.realPath = realPath;
        folders.add(places.project());
        folders.addAll(permissions.additionalDirectories());
        Stream.concat(folders.stream(), Stream.of(places.home()))
                .forEach(folder -> knownAs.putIfAbsent(realPath.apply(folder), folder));
        project = locate(places.project());
    }

    /** Null if the text is no path on this system. */
    @Nullable
    Location locate(Location from, String text) {
        if (text.length() > LONGEST_PATH) {
            return null;
        }
        var key = new Written(from.path(), text);
        Location known = located.get(key);
        if (known != null) {
            return known;
        }
        try {
            Path path = text.equals("~") || text.startsWith("~/")
                    ? places.home().resolve("." + text.substring(1))
                    : from.path().resolve(text);
            if (path.toString().length() > LONGEST_PATH) {
                return null;
            }
            Location found = locate(path.normalize());
            if (located.size() >= REMEMBERED) {
                located.clear();
            }
            located.put(key, found);
            return found;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    boolean isCritical(Location location, Location workingFolder) {
        Path path = location.path();
        return path.getNameCount() <= 1
                || path.equals(places.home())
                || places.project().startsWith(path)
                || workingFolder.path().startsWith(path);
    }

    private Location locate(Path given) {
        Path path = renamed(given);
        Path real = realPath.apply(given);
        Path target = real.equals(given) ? path : renamed(real);
        List<String> names = PathPattern.names(path);
        String part = BuiltIns.protectedPart(names);
        if (target.equals(path)) {
            return new Location(path, List.of(names), isInside(path), part);
        }
        List<String> targetNames = PathPattern.names(target);
        return new Location(
                path,
                List.of(names, targetNames),
                isInside(path) && isInside(target),
                part != null ? part : BuiltIns.protectedPart(targetNames));
    }

    private Path renamed(Path path) {
        for (Map.Entry<Path, Path> folder : knownAs.entrySet()) {
            if (path.startsWith(folder.getKey())) {
                return folder.getKey().equals(folder.getValue())
                        ? path
                        : folder.getValue().resolve(folder.getKey().relativize(path));
            }
        }
        return path;
    }

    private boolean isInside(Path path) {
        for (Path folder : folders) {
            if (path.startsWith(folder)) {
                return true;
            }
        }
        return false;
    }
}
