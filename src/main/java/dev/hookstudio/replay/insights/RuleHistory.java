package dev.hookstudio.replay.insights;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.permission.OfferedRules;
import dev.hookstudio.permission.PermissionJudge;
import dev.hookstudio.permission.WiderRules;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.RuleSecrets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project's past tool calls, to try rules on. No hook is run. Its methods take time, and an interrupt cancels them. */
public final class RuleHistory {
    private static final int MAX_DISTINCT = 50_000;
    /** Without these, calls that rules cannot tell apart are kept once. */
    private static final Set<String> BULKY_FIELDS =
            Set.of("description", "content", "old_string", "new_string", "edits", "new_source", "prompt", "todos");

    /** Calls that are alike, and that two sets of rules decide differently. */
    public record ChangedCall(String shown, int times, CallVerdict before, CallVerdict after) {}

    /** Rules that could take a wide one's place, most used first, and how many of its calls would be left out. */
    public record Narrowing(List<Insights.Count> rules, int calls, int leftOut) {}

    private final Places places;
    private final Map<HookEvent, RuleUsage.RuleUse> calls = new LinkedHashMap<>();
    private final Map<PermissionRule.RuleKey, RuleUsage.RuleUse> counted = new HashMap<>();
    private List<PermissionRule.RuleKey> countedExceptions = List.of();
    private int total;
    private int skipped;

    private RuleHistory(Places places) {
        this.places = places;
    }

    public static RuleHistory read(Recording recording, Places places) throws InterruptedException {
        var history = new RuleHistory(places);
        recording.readRelocated(places, new Recording.EventSink() {
            @Override
            public void accept(RecordedEvent entry) {
                if (entry.event().name().equals("PreToolUse")) {
                    history.add(entry);
                }
            }

            @Override
            public void skipped(UnreadableRecord record) {
                history.skipped++;
            }
        });
        return history;
    }

    public int total() {
        return total;
    }

    /** The records that could not be read, and the calls beyond the limit. */
    public int skipped() {
        return skipped;
    }

    /** Counts only the rules that it has not seen before, so that an edit costs little. */
    public synchronized Map<PermissionRule.RuleKey, RuleUsage.RuleUse> usage(Permissions permissions)
            throws InterruptedException {
        List<PermissionRule.RuleKey> exceptions = permissions.rules().stream()
                .filter(WiderRules::isException)
                .map(PermissionRule::key)
                .toList();
        if (!exceptions.equals(countedExceptions)) {
            counted.clear();
            countedExceptions = exceptions;
        }
        List<PermissionRule> unseen = permissions.rules().stream()
                .filter(rule -> rule.isActive() && (!counted.containsKey(rule.key()) || WiderRules.isException(rule)))
                .toList();
        var judge = new PermissionJudge(permissions.withRules(unseen), places, new RealPaths());
        var usage = new RuleUsage(permissions);
        for (Map.Entry<HookEvent, RuleUsage.RuleUse> call : calls.entrySet()) {
            stopIfCancelled();
            if (!unseen.isEmpty()) {
                usage.add(judge.match(call.getKey()).covering(), call.getValue());
            }
        }
        unseen.forEach(rule -> counted.put(rule.key(), usage.of(rule)));
        return Map.copyOf(counted);
    }

    /** Most frequent first. */
    public List<ChangedCall> changes(Permissions before, Permissions after) throws InterruptedException {
        Predicate<HookEvent> touched = touchedBy(before, after);
        var older = new PermissionJudge(before, places, new RealPaths());
        var newer = new PermissionJudge(after, places, new RealPaths());
        List<ChangedCall> changes = new ArrayList<>();
        for (Map.Entry<HookEvent, RuleUsage.RuleUse> entry : calls.entrySet()) {
            stopIfCancelled();
            HookEvent call = entry.getKey();
            if (touched.test(call)) {
                CallVerdict was = verdict(older, before, call);
                CallVerdict now = verdict(newer, after, call);
                if (was != now) {
                    String shown = RuleSecrets.maskCommand(call.tool() + " " + call.subject());
                    changes.add(new ChangedCall(shown, entry.getValue().hits(), was, now));
                }
            }
        }
        changes.sort(Comparator.comparingInt(ChangedCall::times).reversed());
        return changes;
    }

    /** The narrow rules for the calls that an allow rule covered. */
    public Narrowing narrow(PermissionRule wide) throws InterruptedException {
        var judge = new PermissionJudge(Permissions.NONE.withRules(List.of(wide)), places, new RealPaths());
        var wider = new WiderRules(Permissions.NONE, places);
        Map<String, Integer> offered = new HashMap<>();
        int covered = 0;
        int leftOut = 0;
        for (Map.Entry<HookEvent, RuleUsage.RuleUse> call : calls.entrySet()) {
            stopIfCancelled();
            int times = call.getValue().hits();
            if (!judge.match(call.getKey()).covering().isEmpty()) {
                List<String> rules = OfferedRules.forCall(call.getKey(), places.project())
                        .distinct()
                        .filter(rule ->
                                wider.contains(wide, wide.withText(rule)) && !wider.contains(wide.withText(rule), wide))
                        .toList();
                rules.forEach(rule -> offered.merge(rule, times, Integer::sum));
                covered += times;
                leftOut += rules.isEmpty() ? times : 0;
            }
        }
        return new Narrowing(Insights.ranked(withoutCovered(offered, wide)), covered, leftOut);
    }

    /** Adds the calls of a rule such as {@code make test} to those of {@code make test *}. */
    private Map<String, Integer> withoutCovered(Map<String, Integer> offered, PermissionRule place) {
        List<PermissionRule> rules =
                offered.keySet().stream().map(place::withText).toList();
        var wider = new WiderRules(Permissions.NONE.withRules(rules), places);
        Map<String, Integer> kept = new HashMap<>();
        offered.forEach((rule, times) -> kept.merge(
                wider.than(place.withText(rule))
                        .map(PermissionRule::text)
                        .min(Comparator.comparingInt(String::length))
                        .orElse(rule),
                times,
                Integer::sum));
        return kept;
    }

    /** A Bash rule bears only on the calls that it matches. Any other change may bear on any call. */
    private Predicate<HookEvent> touchedBy(Permissions before, Permissions after) {
        List<PermissionRule> differing =
                Stream.concat(onlyIn(before, after), onlyIn(after, before)).toList();
        if (!before.withRules(List.of()).equals(after.withRules(List.of()))
                || !otherThanBash(before).equals(otherThanBash(after))) {
            return call -> true;
        }
        var judge = new PermissionJudge(before.withRules(differing), places, new RealPaths());
        return call -> !differing.isEmpty() && !judge.match(call).covering().isEmpty();
    }

    private static List<PermissionRule.RuleKey> otherThanBash(Permissions permissions) {
        return active(permissions)
                .filter(rule -> !rule.text().startsWith("Bash("))
                .map(PermissionRule::key)
                .toList();
    }

    private static Stream<PermissionRule> onlyIn(Permissions one, Permissions other) {
        Set<PermissionRule.RuleKey> others =
                active(other).map(PermissionRule::key).collect(Collectors.toSet());
        return active(one).filter(rule -> !others.contains(rule.key()));
    }

    private static Stream<PermissionRule> active(Permissions permissions) {
        return permissions.rules().stream().filter(PermissionRule::isActive);
    }

    private static CallVerdict verdict(PermissionJudge judge, Permissions permissions, HookEvent call) {
        return judge.judge(call, permissions.modeOf(call).orElse(PermissionMode.DEFAULT), Decision.NONE)
                .callVerdict();
    }

    private void add(RecordedEvent entry) {
        HookEvent event = entry.event();
        ObjectNode kept = Json.object()
                .put("hook_event_name", event.name())
                .put("tool_name", event.tool())
                .put("cwd", event.cwd())
                .put("permission_mode", event.mode());
        ObjectNode input = kept.putObject("tool_input");
        event.toolInput()
                .propertyStream()
                .filter(field -> field.getValue().isValueNode() && !BULKY_FIELDS.contains(field.getKey()))
                .forEach(field -> input.set(field.getKey(), field.getValue()));
        var call = new HookEvent(kept);
        if (calls.size() < MAX_DISTINCT || calls.containsKey(call)) {
            calls.merge(call, RuleUsage.RuleUse.of(entry), RuleUsage.RuleUse::and);
            total++;
        } else {
            skipped++;
        }
    }

    private static void stopIfCancelled() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
