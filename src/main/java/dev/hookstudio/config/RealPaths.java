package dev.hookstudio.config;

import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Resolves links in paths that need not exist. Results are cached, since a replay repeats the same few paths. */
public final class RealPaths implements UnaryOperator<Path> {
    private static final int MAX_KEPT = 5_000;

    private final Map<Path, Path> known = new ConcurrentHashMap<>();

    @Override
    public Path apply(Path path) {
        Path real = known.get(path);
        if (real == null) {
            real = resolve(path);
            if (known.size() < MAX_KEPT) {
                known.put(path, real);
            }
        }
        return real;
    }

    private Path resolve(Path path) {
        Path parent = path.getParent();
        if (parent == null || path.getNameCount() > Json.MAX_DEPTH) {
            return path;
        }
        try {
            return path.toFile().exists() ? path.toRealPath() : apply(parent).resolve(path.getFileName());
        } catch (IOException unreadable) {
            return path;
        }
    }
}
