package dev.hookstudio.permission;

import com.github.benmanes.caffeine.cache.Cache;
import dev.hookstudio.match.PathPattern;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Caches;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The working folders, and where a path lies among them once links are followed. */
final class Workspace {

    private static final int MAX_PATH_LENGTH = 4096;

    /**
     * A path and, if it goes through a link, its target.
     *
     * @param spellings the path and the target, each split into names
     * @param inside whether both are in the working folders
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

    final Places places;
    final Location project;
    private final UnaryOperator<Path> realPath;
    private final List<Path> folders = new ArrayList<>();
    /** Maps a working folder's real path to its configured one, which is the path that rules use. */
    private final Map<Path, Path> knownAs = new LinkedHashMap<>();
    /** Cached, because following links reads the disk and a recording repeats its paths. */
    private final Cache<Path, Location> located = Caches.bounded(2_000);

    Workspace(Permissions permissions, Places places, UnaryOperator<Path> realPath) {
        this.places = places;
        this.realPath = realPath;
        folders.add(places.project());
        folders.addAll(permissions.additionalDirectories());
        Stream.concat(folders.stream(), Stream.of(places.home()))
                .forEach(folder -> knownAs.putIfAbsent(realPath.apply(folder), folder));
        project = locate(places.project());
    }

    /** Null if the text is not a valid path on this system. */
    @Nullable
    Location locate(Location from, String text) {
        if (text.length() > MAX_PATH_LENGTH) {
            return null;
        }

        try {
            Path path = text.equals("~") || text.startsWith("~/")
                    ? places.home().resolve("." + text.substring(1))
                    : from.path().resolve(text);
            return path.toString().length() > MAX_PATH_LENGTH ? null : located.get(path.normalize(), this::locate);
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
        List<Path> paths = Stream.of(given, realPath.apply(given))
                .map(this::renamed)
                .distinct()
                .toList();
        List<List<String>> spellings = paths.stream().map(PathPattern::names).toList();
        boolean inside = paths.stream().allMatch(path -> folders.stream().anyMatch(path::startsWith));
        Optional<String> part = spellings.stream()
                .map(BuiltIns::protectedPart)
                .filter(Objects::nonNull)
                .findFirst();
        return new Location(paths.get(0), spellings, inside, part.orElse(null));
    }

    private Path renamed(Path path) {
        for (Map.Entry<Path, Path> folder : knownAs.entrySet()) {
            if (path.startsWith(folder.getKey())) {
                return folder.getValue().resolve(folder.getKey().relativize(path));
            }
        }
        return path;
    }
}
