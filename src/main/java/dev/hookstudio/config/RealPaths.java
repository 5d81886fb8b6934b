package dev.hookstudio.config;

import com.github.benmanes.caffeine.cache.Cache;
import dev.hookstudio.text.Caches;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** Resolves links in paths that need not exist. Results are cached, since a replay repeats the same few paths. */
public final class RealPaths implements UnaryOperator<Path> {
    private final Cache<Path, Path> known = Caches.bounded(5_000);

    @Override
    public Path apply(Path path) {
        // Not known.get(path, ...): resolve calls back into the cache, which a loader must not do.
        Path real = known.getIfPresent(path);
        if (real == null) {
            real = resolve(path);
            known.put(path, real);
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
