package dev.hookstudio.replay.git;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Lists what everyone with a clone can see. Paths are named from the given folder, with forward slashes. */
public final class TrackedFiles {
    private TrackedFiles() {}

    /** The files that git tracks under a folder, and the folders that hold them; none outside a repository. */
    public static Set<String> in(Path folder) throws InterruptedException {
        Set<String> paths = new HashSet<>();
        for (String file : list(folder)) {
            String path = file;
            while (paths.add(path) && path.contains("/")) {
                path = path.substring(0, path.lastIndexOf('/'));
            }
        }
        return paths;
    }

    /** The files that git ignores under a folder. One that ends in a slash is a whole folder. */
    public static List<String> ignoredIn(Path folder) throws InterruptedException {
        return list(folder, "--others", "--ignored", "--exclude-standard", "--directory");
    }

    private static List<String> list(Path folder, String... options) throws InterruptedException {
        try {
            return Git.in(folder)
                    .list(Stream.concat(Stream.of("ls-files", "-z"), Stream.of(options))
                            .toArray(String[]::new));
        } catch (IOException noRepository) {
            return List.of();
        }
    }
}
