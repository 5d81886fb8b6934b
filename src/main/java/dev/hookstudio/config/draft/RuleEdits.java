package dev.hookstudio.config.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.load.PermissionReader;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Changes to the permission rules and the default mode of one settings file. */
public final class RuleEdits {
    private RuleEdits() {}

    /** Adds a rule last in its list. */
    public static Document add(Document document, RuleList list, JsonNode rule) {
        return document.insert(list.pointer().then(Integer.MAX_VALUE), rule);
    }

    /** Adds those rules that the list does not have yet. */
    public static Document addMissing(Document document, RuleList list, List<String> rules) {
        Set<String> present = new HashSet<>(Json.texts(document.valueAt(list.pointer())));
        return document.append(
                list.pointer(),
                rules.stream().filter(present::add).map(TextNode::valueOf).toList());
    }

    /** Removes rules of any files, with one splice for each list. It is refused if one of them has moved. */
    public static void removeAll(Drafts.UndoStep step, Collection<PermissionRule> rules) {
        rules.stream()
                .collect(Collectors.groupingBy(
                        rule -> rule.source().file(), Collectors.groupingBy(PermissionRule::list)))
                .forEach((file, lists) ->
                        lists.forEach((list, gone) -> step.edit(file, document -> without(document, list, gone))));
    }

    private static Document without(Document document, RuleList list, List<PermissionRule> rules) {
        Set<Object> gone = new HashSet<>();
        for (PermissionRule rule : rules) {
            JsonNode value = document.valueAt(rule.pointer());
            if (value.isMissingNode() || !Json.text(value).equals(rule.text())) {
                throw new InputException("A rule has just changed, so nothing was done.");
            }
            gone.add(rule.pointer().last());
        }
        List<Integer> kept = IntStream.range(0, document.valueAt(list.pointer()).size())
                .boxed()
                .filter(position -> !gone.contains(position))
                .toList();
        return kept.isEmpty()
                ? remove(
                        document.retain(list.pointer(), List.of(0)),
                        list.pointer().then(0))
                : document.retain(list.pointer(), kept);
    }

    /** Removes a rule, and the list and the {@code permissions} key where they would be left empty. */
    public static Document remove(Document document, Pointer place) {
        Pointer gone = place;
        while (!gone.parent().isRoot() && document.existsForOneEntry(gone.parent())) {
            gone = gone.parent();
        }
        return document.remove(gone);
    }

    /** Null removes the setting. */
    public static Document setMode(Document document, @Nullable PermissionMode mode) {
        Pointer place = PermissionReader.DEFAULT_MODE;
        if (mode != null) {
            return document.set(place, TextNode.valueOf(mode.id()));
        }
        return document.valueAt(place).isMissingNode() ? document : remove(document, place);
    }
}
