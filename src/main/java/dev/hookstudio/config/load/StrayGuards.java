package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Tree;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds guards that stand where no event is read, as under {@code "disabledHooks"}. Claude Code gives up a file that
 * has one, since its other settings may rely on the guard.
 */
final class StrayGuards {
    /** How many keys deep Claude Code searches. */
    private static final int MAX_KEYS = 5;

    private StrayGuards() {}

    static Stream<Pointer> in(Tree root) {
        return below(root, Pointer.ROOT, List.of());
    }

    private static Stream<Pointer> below(Tree tree, Pointer pointer, List<String> keys) {
        if (keys.size() == MAX_KEYS || keys.equals(List.of("env"))) {
            return Stream.empty();
        }
        return tree.liveEntries().stream().flatMap(entry -> {
            Pointer at = pointer.then(entry.key());
            if (!keys.equals(List.of("hooks")) && isGuard(entry)) {
                return Stream.of(at);
            }
            return below(
                    entry.tree(),
                    at,
                    entry.key() instanceof String key
                            ? Stream.concat(keys.stream(), Stream.of(key)).toList()
                            : keys);
        });
    }

    private static boolean isGuard(Tree.Child entry) {
        JsonNode value = entry.tree().value();
        return Catalogue.find(entry.name())
                        .filter(event -> event.has(EventSpec.Trait.GUARD))
                        .isPresent()
                && !value.isNull()
                && !(value.isArray() && value.isEmpty());
    }
}
