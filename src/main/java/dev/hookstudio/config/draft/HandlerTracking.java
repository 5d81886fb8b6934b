package dev.hookstudio.config.draft;

import dev.hookstudio.model.Handler;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a handler again after its file has changed. Its index is not enough, since others may be added or removed. */
public final class HandlerTracking {
    private HandlerTracking() {}

    /** Both lists hold the file's handlers in order. {@code before} must contain the handler. */
    public static Optional<Handler> follow(Handler handler, List<Handler> before, List<Handler> after) {
        int most = Math.min(before.size(), after.size());
        int head = 0;
        while (head < most && alike(before.get(head), after.get(head))) {
            head++;
        }
        int tail = 0;
        while (tail < most - head && alike(before.get(before.size() - 1 - tail), after.get(after.size() - 1 - tail))) {
            tail++;
        }
        int index = before.indexOf(handler);
        if (index < head || index >= before.size() - tail) {
            return Optional.of(after.get(index < head ? index : index + after.size() - before.size()));
        }
        List<Handler> changed = after.subList(head, after.size() - tail);
        Predicate<Handler> isNew = other -> before.stream().noneMatch(old -> alike(old, other));
        return Stream.<Predicate<Handler>>of(
                        other -> alike(other, handler),
                        isNew.and(other -> other.fields().equals(handler.fields())),
                        isNew.and(other -> other.event().equals(handler.event())
                                && other.target().equals(handler.target())),
                        isNew.and(handler::hasSamePosition),
                        isNew.and(other -> other.event().equals(handler.event())
                                && changed.stream().filter(isNew).count() == 1))
                .flatMap(test -> changed.stream().filter(test))
                .findFirst();
    }

    private static boolean alike(Handler one, Handler other) {
        return one.event().equals(other.event())
                && one.matcher().equals(other.matcher())
                && one.fields().equals(other.fields());
    }
}
