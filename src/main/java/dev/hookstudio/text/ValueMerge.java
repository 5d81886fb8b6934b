package dev.hookstudio.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A three-way merge of JSON values. There is no result if both sides changed the same part. */
final class ValueMerge {
    private static final int REMOVED = -1;
    /** The item is gone, and what replaced it may or may not be an edited version of it. */
    private static final int REPLACED = -2;

    private ValueMerge() {}

    static Optional<JsonNode> of(JsonNode base, JsonNode mine, JsonNode theirs) {
        if (mine.equals(base) || mine.equals(theirs)) {
            return Optional.of(theirs);
        }
        if (theirs.equals(base)) {
            return Optional.of(mine);
        }
        // Containers are created and removed along with their entries, so a missing one counts as empty.
        List<JsonNode> present = Stream.of(base, mine, theirs)
                .filter(side -> !side.isMissingNode())
                .toList();
        Optional<JsonNode> merged = present.stream().allMatch(JsonNode::isObject)
                ? objects(base, mine, theirs)
                : present.stream().allMatch(JsonNode::isArray) ? lists(base, mine, theirs) : Optional.empty();
        return merged.map(value -> value.isEmpty() && present.size() < 3 ? MissingNode.getInstance() : value);
    }

    static List<String> keys(JsonNode one, JsonNode other) {
        return Stream.concat(one.propertyStream(), other.propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .toList();
    }

    /** For each item of a list, its index in the changed list; negative if it is gone. */
    static int[] newIndexes(JsonNode list, JsonNode changed) {
        int[] newIndexes = new int[list.size()];
        for (AbstractDelta<JsonNode> run : DiffUtils.diff(
                        list.valueStream().toList(), changed.valueStream().toList(), true)
                .getDeltas()) {
            Chunk<JsonNode> from = run.getSource();
            Chunk<JsonNode> to = run.getTarget();
            for (int i = 0; i < from.size(); i++) {
                newIndexes[from.getPosition() + i] =
                        from.size() == to.size() ? to.getPosition() + i : to.size() == 0 ? REMOVED : REPLACED;
            }
        }
        return newIndexes;
    }

    private static Optional<JsonNode> objects(JsonNode base, JsonNode mine, JsonNode theirs) {
        ObjectNode merged = Json.object();
        for (String key : keys(theirs, mine)) {
            Optional<JsonNode> value = of(base.path(key), mine.path(key), theirs.path(key));
            if (value.isEmpty()) {
                return value;
            }
            merged.set(key, value.get());
        }
        return Optional.of(merged.removeIf(JsonNode::isMissingNode));
    }

    private static Optional<JsonNode> lists(JsonNode base, JsonNode mine, JsonNode theirs) {
        int[] inMine = newIndexes(base, mine);
        int[] inTheirs = newIndexes(base, theirs);
        ArrayNode merged = Json.array();
        int myNext = 0;
        int theirNext = 0;
        for (int i = 0; i <= base.size(); i++) {
            int my = i < base.size() ? inMine[i] : mine.size();
            int their = i < base.size() ? inTheirs[i] : theirs.size();
            List<JsonNode> added = items(theirs, theirNext, their);
            merged.addAll(added)
                    .addAll(items(mine, myNext, my).stream()
                            .filter(item -> !added.contains(item))
                            .toList());
            myNext = Math.max(myNext, my + 1);
            theirNext = Math.max(theirNext, their + 1);
            JsonNode old = base.path(i);
            if (i < base.size() && my >= 0 && their >= 0) {
                Optional<JsonNode> value = of(old, mine.path(my), theirs.path(their));
                if (value.isEmpty()) {
                    return value;
                }
                merged.add(value.get());
            } else if (i < base.size()
                    && !(Math.max(my, their) < 0
                            ? isGone(old, my, mine) && isGone(old, their, theirs)
                            : old.equals(my < 0 ? theirs.path(their) : mine.path(my)))) {
                return Optional.empty();
            }
        }
        return Optional.of(merged);
    }

    private static boolean isGone(JsonNode item, int place, JsonNode list) {
        return place == REMOVED && list.valueStream().noneMatch(item::equals);
    }

    private static List<JsonNode> items(JsonNode list, int from, int to) {
        return IntStream.range(from, to).mapToObj(list::path).toList();
    }
}
