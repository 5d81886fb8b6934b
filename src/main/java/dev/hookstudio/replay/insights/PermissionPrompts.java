package dev.hookstudio.replay.insights;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.permission.OfferedRules;
import dev.hookstudio.permission.OrderStep;
import dev.hookstudio.permission.PermissionJudge;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The calls that ask the user for permission, and allow rules that would avoid those prompts. */
public final class PermissionPrompts {
    private static final int MAX_CALLS = 5_000;
    private static final int MAX_COMMAND = 4_000;
    private static final int MAX_KINDS = 8;
    private static final int MAX_CANDIDATES = 5;
    private static final List<String> JUDGED_FIELDS = List.of("command", "file_path", "notebook_path", "path", "url");

    /** One call, and how often it was made and how often the user refused it. */
    public record AskedCall(StepRow example, int count, int refused, String risk) {
        private AskedCall and(AskedCall other) {
            return new AskedCall(example, count + other.count, refused + other.refused, risk);
        }

        public String note() {
            return Words.count(count, "time")
                    + (risk.isEmpty() ? "" : "; it " + risk)
                    + (refused == 0 ? "" : "; you refused " + refused);
        }

        public boolean isRiskyOrRefused() {
            return refused > 0 || !risk.isEmpty();
        }
    }

    /** An allow rule for the Local layer, and the calls that it would let through, risky and refused ones first. */
    public record Suggestion(String rule, List<AskedCall> calls) {
        public int count() {
            return calls.stream().mapToInt(AskedCall::count).sum();
        }

        public void draft(Drafts.UndoStep step, Places places) {
            step.edit(
                    places.settings(Layer.LOCAL),
                    document -> RuleEdits.addMissing(document, RuleList.ALLOW, List.of(rule)));
        }
    }

    /** A command or a tool, and how often it asks. It has no suggestion if no narrow allow rule would help. */
    public record AskedCommand(String name, int count, Optional<Suggestion> suggestion) {}

    /** The parts of a call that permission rules look at. */
    private record PromptedCall(String kind, String subject, HookEvent event, PermissionMode mode) {}

    private final Configuration config;
    private final Map<String, Integer> kinds = new HashMap<>();
    private final Map<PromptedCall, AskedCall> allowable = new LinkedHashMap<>();
    private int calls;
    private int asking;
    private int agreed;
    private int refused;
    private int unknown;
    private int untried;

    PermissionPrompts(Configuration config) {
        this.config = config;
    }

    void add(ReplayStep step, Ruling ruling, CallTraits.Traits traits) {
        RecordedOutcome recorded = step.entry().recorded();
        int refusals = recorded != null && recorded.course() == RecordedOutcome.Disposition.USER_REFUSED ? 1 : 0;
        calls++;
        unknown += ruling.callVerdict() == CallVerdict.UNKNOWN ? 1 : 0;
        refused += refusals;
        agreed += recorded != null && recorded.course() == RecordedOutcome.Disposition.USER_AGREED ? 1 : 0;
        String kind = traits.command().isEmpty() ? step.event().tool() : traits.command();
        if (ruling.callVerdict() == CallVerdict.ASKS) {
            asking++;
            Insights.tally(kinds, kind);
        }
        // An allow rule also lets through what dontAsk or a PermissionRequest handler denies.
        if (ruling.step() == OrderStep.ANYTHING_ELSE
                && (ruling.callVerdict() == CallVerdict.ASKS || ruling.callVerdict() == CallVerdict.DENIED)) {
            var call = new PromptedCall(kind, StepRow.subjectOf(step.event()), judgedFields(step), ruling.mode());
            if (call.event().command().length() <= MAX_COMMAND
                    && (allowable.size() < MAX_CALLS || allowable.containsKey(call))) {
                allowable.merge(call, new AskedCall(StepRow.of(step), 1, refusals, traits.risk()), AskedCall::and);
            } else {
                untried++;
            }
        }
    }

    /** Empty if nobody was asked, or would be. */
    public Optional<String> headline() {
        return asking + agreed + refused == 0
                ? Optional.empty()
                : Optional.of("With today's hooks and rules, you are asked about " + asking + " of "
                        + Words.count(calls, "call")
                        + (unknown == 0 ? "." : ", and the outcome of " + unknown + " more is unknown.")
                        + (agreed + refused == 0
                                ? ""
                                : " The recording shows " + Words.count(agreed + refused, "question")
                                        + ", of which you refused " + refused + ".")
                        + (untried == 0
                                ? ""
                                : " Rules were not tried on " + Words.count(untried, "call")
                                        + ", too long or too many."));
    }

    /** Most frequent first. It reads the disk. */
    public List<AskedCommand> kinds() {
        return Insights.ranked(kinds).stream()
                .limit(MAX_KINDS)
                .map(kind -> new AskedCommand(kind.name(), kind.count(), suggest(kind.name())))
                .toList();
    }

    private Optional<Suggestion> suggest(String kind) {
        Map<String, Integer> wanted = new HashMap<>();
        allowable.forEach((call, seen) -> {
            if (call.kind().equals(kind)) {
                OfferedRules.forCall(call.event(), config.places().project())
                        .distinct()
                        .forEach(rule -> wanted.merge(rule, seen.count(), Integer::sum));
            }
        });
        // Of rules that serve the same calls, the longer is the narrower.
        return Insights.ranked(wanted).stream()
                .sorted(Comparator.comparingInt((Insights.Count rule) -> -rule.count())
                        .thenComparingInt(rule -> -rule.name().length()))
                .limit(MAX_CANDIDATES)
                .flatMap(rule -> tryRule(rule.name(), kind).stream())
                .findFirst();
    }

    /** Empty unless it lets a call of this kind through. */
    private Optional<Suggestion> tryRule(String rule, String kind) {
        PermissionJudge judge = judgeWith(rule);
        List<Map.Entry<PromptedCall, AskedCall>> allowed = allowable.entrySet().stream()
                .filter(call -> judge.judge(call.getKey().event(), call.getKey().mode(), Decision.NONE)
                                .callVerdict()
                        == CallVerdict.RUNS)
                .toList();
        return allowed.stream().noneMatch(call -> call.getKey().kind().equals(kind))
                ? Optional.empty()
                : Optional.of(new Suggestion(
                        rule,
                        allowed.stream()
                                .map(Map.Entry::getValue)
                                .sorted(Comparator.comparing((AskedCall call) -> !call.isRiskyOrRefused())
                                        .thenComparing(call -> -call.count()))
                                .toList()));
    }

    /** Loads the rule like a saved one, because managed settings can disable the Local layer's rules. */
    private PermissionJudge judgeWith(String rule) {
        Places places = config.places();
        ObjectNode settings = Json.object();
        settings.putObject("permissions").putArray("allow").add(rule);
        Overlay local = Overlay.NONE.with(
                Map.of(places.settings(Layer.LOCAL), Overlay.Content.of(Json.compact(settings), false)));
        Stream<PermissionRule> added = Configuration.load(places, local).effective().permissions().rules().stream()
                .filter(loaded ->
                        loaded.source().layer() == Layer.LOCAL && loaded.text().equals(rule));
        Permissions now = config.effective().permissions();
        return new PermissionJudge(
                now.withRules(Stream.concat(now.rules().stream(), added).toList()), places, new RealPaths());
    }

    private static HookEvent judgedFields(ReplayStep step) {
        HookEvent event = step.event();
        JsonNode input = requireNonNullElse(step.trace().updatedInput(), event.toolInput());
        ObjectNode judgedFields = Json.object().put("tool_name", event.tool()).put("cwd", event.cwd());
        ObjectNode kept = judgedFields.putObject("tool_input");
        for (String field : JUDGED_FIELDS) {
            if (input.has(field)) {
                kept.set(field, input.get(field));
            }
        }
        return new HookEvent(judgedFields);
    }
}
