package dev.hookstudio.replay.insights;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Outcome;
import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.recording.library.Recorder;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Statistics of a replay: what was called, what each handler did, and what no handler looked at. */
public final class Insights {
    private static final int MAX_KINDS = 10_000;

    /** How often something occurred. */
    public record Count(String name, int count) {}

    /** A kind of answer that a handler gives: a decision, or else ok, error, timeout or unanswered. */
    public record AnswerKind(Enum<?> answer, Signal signal) {
        public String name() {
            return Words.id(answer);
        }
    }

    /** Calls with the same risk that no PreToolUse handler checked, and no deny or ask rule covers. */
    public record Unguarded(String risk, int count, StepRow example) {}

    /** What one handler did in the replay. */
    public static final class HandlerStatistics {
        private final Handler handler;
        private final Map<AnswerKind, Integer> answers = new LinkedHashMap<>();
        private final Timings timings = new Timings();
        private final HandlerCosts costs = new HandlerCosts();
        private int fired;
        private int failed;

        private HandlerStatistics(Handler handler) {
            this.handler = handler;
        }

        public Handler handler() {
            return handler;
        }

        public int fired() {
            return fired;
        }

        public Timings timings() {
            return timings;
        }

        public HandlerCosts costs() {
            return costs;
        }

        /** Most frequent first. */
        public List<Map.Entry<AnswerKind, Integer>> answers() {
            return answers.entrySet().stream()
                    .sorted(Map.Entry.<AnswerKind, Integer>comparingByValue()
                            .reversed()
                            .thenComparing(answer -> answer.getKey().name()))
                    .toList();
        }

        public boolean alwaysFailed() {
            return fired > 0 && failed == fired;
        }

        private void add(ReplayStep step, HandlerRun run) {
            fired++;
            failed += run.failed() ? 1 : 0;
            Reply reply = run.reply();
            Enum<?> answer = reply == null
                    ? run.status()
                    : reply.decision() == Decision.NONE ? reply.result() : reply.decision();
            answers.merge(new AnswerKind(answer, run.signal()), 1, Integer::sum);
            if (reply != null) {
                timings.add(run.millis());
                costs.add(step.entry(), run, reply);
            }
        }
    }

    private record TurnDelay(int number, long millis) {}

    private final List<HandlerStatistics> statistics;
    private final IdentityHashMap<Handler, HandlerStatistics> byHandler = new IdentityHashMap<>();
    private final Map<String, Integer> tools = new HashMap<>();
    private final Map<String, Integer> commands = new HashMap<>();
    private final Map<String, Unguarded> unguarded = new LinkedHashMap<>();
    private final Set<String> events = new HashSet<>();
    private final Map<String, TurnDelay> openTurns = new HashMap<>();
    private final Timings turns = new Timings();
    private final PermissionPrompts permissionPrompts;
    private final RuleUsage ruleUsage;

    public Insights(Configuration config) {
        permissionPrompts = new PermissionPrompts(config);
        ruleUsage = new RuleUsage(config.effective().permissions());
        statistics = config.handlers().stream()
                .filter(handler -> !Recorder.is(handler))
                .map(HandlerStatistics::new)
                .toList();
        statistics.forEach(stats -> byHandler.put(stats.handler, stats));
    }

    public void add(ReplayStep step) {
        HookEvent event = step.event();
        events.add(event.name());
        boolean guarded = false;
        for (HandlerRun run : step.trace().allRuns()) {
            HandlerStatistics stats = run.isChosen() ? byHandler.get(run.handler()) : null;
            if (stats != null) {
                stats.add(step, run);
                guarded = guarded || !run.handler().isAsync();
            }
        }
        TurnDelay turn = openTurns.getOrDefault(step.entry().session(), new TurnDelay(step.turn(), 0));
        if (turn.number() != step.turn()) {
            end(turn);
            turn = new TurnDelay(step.turn(), 0);
        }
        boolean inTurn = !step.prevented() && !event.name().startsWith("Session");
        openTurns.put(
                step.entry().session(),
                new TurnDelay(
                        turn.number(), turn.millis() + (inTurn ? step.trace().millis() : 0)));
        if (step.trace().outcome() instanceof Outcome.OfCall call) {
            CallTraits.Traits traits = CallTraits.traits(event);
            if (!call.covering().isEmpty()) {
                ruleUsage.add(call.covering(), RuleUsage.RuleUse.of(step.entry()));
            }
            tally(tools, event.tool());
            tally(commands, traits.command());
            permissionPrompts.add(step, call.ruling(), traits);
            boolean restricted = call.covering().stream().anyMatch(rule -> rule.list() != RuleList.ALLOW);
            if (!guarded && !restricted && !traits.risk().isEmpty()) {
                unguarded.merge(
                        traits.risk(),
                        new Unguarded(traits.risk(), 1, StepRow.of(step)),
                        (known, next) -> new Unguarded(known.risk(), known.count() + 1, known.example()));
            }
        }
    }

    public PermissionPrompts permissionPrompts() {
        return permissionPrompts;
    }

    public RuleUsage ruleUsage() {
        return ruleUsage;
    }

    public List<Count> tools() {
        return ranked(tools);
    }

    /** Bash calls, by program. */
    public List<Count> commands() {
        return ranked(commands);
    }

    public List<HandlerStatistics> fired() {
        return statistics.stream().filter(stats -> stats.fired > 0).toList();
    }

    public List<Handler> neverFired() {
        return statistics.stream()
                .filter(stats -> stats.fired == 0)
                .map(HandlerStatistics::handler)
                .toList();
    }

    /** Tells a handler that matched nothing from one whose event is just not in the recording. */
    public String whyNeverFired(Handler handler) {
        return requireNonNullElse(
                handler.inactive(),
                events.contains(handler.firesOn())
                        ? "No " + handler.firesOn() + " event chose it"
                        : "The recording has no " + handler.firesOn() + " event");
    }

    public List<Unguarded> unguarded() {
        return List.copyOf(unguarded.values());
    }

    /** How long each turn waited for hooks. */
    public Timings turnDelay() {
        openTurns.values().forEach(this::end);
        openTurns.clear();
        return turns;
    }

    private void end(TurnDelay turn) {
        if (turn.number() > 0) {
            turns.add(turn.millis());
        }
    }

    static void tally(Map<String, Integer> counts, String name) {
        if (!name.isEmpty()) {
            counts.merge(counts.size() < MAX_KINDS || counts.containsKey(name) ? name : "(others)", 1, Integer::sum);
        }
    }

    static List<Count> ranked(Map<String, Integer> counts) {
        return counts.entrySet().stream()
                .map(entry -> new Count(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingInt(Count::count).reversed().thenComparing(Count::name))
                .toList();
    }
}
