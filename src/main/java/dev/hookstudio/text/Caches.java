package dev.hookstudio.text;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;

/** Makes the caches that keep memory bounded, however long a recording is. */
public final class Caches {
    private Caches() {}

    /** A cache that is safe to share between threads. It evicts on the caller's thread, so it starts none. */
    public static <K, V> Cache<K, V> bounded(int entries) {
        return Caffeine.newBuilder()
                .maximumSize(entries)
                .executor(Runnable::run)
                .build();
    }
}
