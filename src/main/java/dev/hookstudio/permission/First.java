package dev.hookstudio.permission;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds a first item without a stream, which costs more than the search on the short lists of one command line. */
final class First {
    private First() {}

    static <T> Optional<T> of(List<T> items) {
        return items.isEmpty() ? Optional.empty() : Optional.of(items.get(0));
    }

    /** The first thing that a check finds in any of the items. */
    static <T, R> Optional<R> of(List<T> items, Function<T, Optional<R>> check) {
        for (T item : items) {
            Optional<R> found = check.apply(item);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }
}
