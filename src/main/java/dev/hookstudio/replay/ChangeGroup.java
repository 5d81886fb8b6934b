package dev.hookstudio.replay;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.Difference;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import java.util.List;
import java.util.stream.Stream;

/**
 * Similar calls with the same change: a few examples, and what differs in the first.
 *
 * @param events those of the examples, whole
 */
public record ChangeGroup(
        Change change,
        String title,
        String kind,
        int count,
        List<StepRow> examples,
        List<HookEvent> events,
        List<Difference> differences) {
    private static final int EXAMPLES = 5;

    record GroupKey(Change change, String title, String kind) {}

    static ChangeGroup of(GroupKey key, ReplayStep first) {
        return new ChangeGroup(
                key.change(),
                key.title(),
                key.kind(),
                1,
                List.of(StepRow.of(first)),
                List.of(first.event()),
                first.differences().stream()
                        .filter(one -> first.change().isInformational() || one.part() == Difference.Part.INPUT)
                        .toList());
    }

    ChangeGroup and(ReplayStep step) {
        boolean full = examples.size() == EXAMPLES;
        return new ChangeGroup(
                change,
                title,
                kind,
                count + 1,
                full ? examples : append(examples, StepRow.of(step)),
                full ? events : append(events, step.event()),
                differences);
    }

    private static <T> List<T> append(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }
}
