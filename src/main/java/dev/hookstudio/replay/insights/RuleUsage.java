package dev.hookstudio.replay.insights;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the calls that each rule covers, whether or not it is the rule that decides them. */
public final class RuleUsage {
    /** How often a rule was used, and when last: null if no call that it covered has a time. */
    public record RuleUse(int hits, @Nullable Instant last) {
        public static final RuleUse NEVER = new RuleUse(0, null);

        static RuleUse of(RecordedEvent entry) {
            return new RuleUse(1, entry.instant().orElse(null));
        }

        RuleUse and(RuleUse other) {
            boolean later = last == null || (other.last != null && other.last.isAfter(last));
            return new RuleUse(hits + other.hits, later ? other.last : last);
        }
    }

    private final Permissions permissions;
    private final Map<PermissionRule.RuleKey, RuleUse> uses = new HashMap<>();

    RuleUsage(Permissions permissions) {
        this.permissions = permissions;
    }

    void add(List<PermissionRule> covering, RuleUse use) {
        covering.forEach(rule -> uses.merge(rule.key(), use, RuleUse::and));
    }

    public RuleUse of(PermissionRule rule) {
        return uses.getOrDefault(rule.key(), RuleUse.NEVER);
    }

    /** Every rule, used or not. */
    public ArrayNode toJson() {
        ArrayNode rules = Json.array();
        for (PermissionRule rule : permissions.rules()) {
            RuleUse use = of(rule);
            rules.addObject()
                    .put("rule", rule.shown())
                    .put("list", Words.id(rule.list()))
                    .put("layer", Words.id(rule.source().layer()))
                    .put("hits", use.hits())
                    .put("lastUsed", use.last() == null ? null : use.last().toString());
        }
        return rules;
    }

    /** The rules that covered a call, most used first, and then how many covered none. */
    public List<String> lines(int most) {
        List<PermissionRule> used = permissions.rules().stream()
                .filter(rule -> of(rule).hits() > 0)
                .sorted(Comparator.comparingInt(rule -> -of(rule).hits()))
                .toList();
        Stream<String> first = used.stream()
                .limit(most)
                .map(rule -> rule.source().title() + " " + Words.id(rule.list()) + " " + Words.brief(rule.shown(), 70)
                        + ": " + Words.count(of(rule).hits(), "call"));
        int all = permissions.rules().size();
        return all == 0
                ? List.of()
                : Stream.concat(
                                first,
                                Stream.of(all - used.size() + " of " + Words.count(all, "rule") + " covered no call."))
                        .toList();
    }
}
