package dev.hookstudio.cli.output;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.Handler;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.insights.Insights;
import dev.hookstudio.replay.insights.PermissionPrompts;
import dev.hookstudio.text.RuleSecrets;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** A replay's insights for a terminal. */
record InsightsText(Terminal terminal, Replay replay, Insights insights) {
    private static final int MAX_COUNTS = 8;
    private static final int MAX_EXAMPLES = 3;

    /** Some insights are only true of whole sessions, so they are left out after a filter. */
    void print(boolean wholeSessions) {
        terminal.section(
                "Calls",
                Stream.of(counts("By tool: ", insights.tools()), counts("By command: ", insights.commands()))
                        .filter(line -> !line.isEmpty()));
        terminal.section("Handlers", insights.fired().stream().map(this::describe));
        terminal.section("Rules", insights.ruleUsage().lines(MAX_COUNTS).stream());
        insights.permissionPrompts()
                .headline()
                .ifPresent(headline -> terminal.section(
                        "Questions",
                        Stream.concat(
                                Stream.of(headline),
                                insights.permissionPrompts().kinds().stream().flatMap(InsightsText::describe))));
        terminal.section(
                "Context",
                insights.fired().stream()
                        .flatMap(stats -> stats.costs().contextWarnings().stream()
                                .map(warning -> origin(stats.handler()) + ": " + warning)));
        if (wholeSessions) {
            terminal.section(
                    "Time that a handler costs a session",
                    insights.fired().stream()
                            .flatMap(stats -> stats.costs().time().stream()
                                    .map(time ->
                                            stats.handler().event() + " " + origin(stats.handler()) + ": " + time)));
            if (!replay.matchOnly() && insights.turnDelay().size() > 0) {
                terminal.print("\nHooks delay a turn by: " + insights.turnDelay() + ".");
            }
            terminal.section(
                    "Never fired",
                    insights.neverFired().stream()
                            .map(handler -> origin(handler) + ": " + insights.whyNeverFired(handler)));
        }
        terminal.section(
                "Risky calls that no guard looked at",
                insights.unguarded().stream()
                        .map(risk -> Words.capital(risk.risk()) + " (" + Words.count(risk.count(), "call")
                                + "), such as #" + risk.example().number() + " "
                                + Words.brief(
                                        RuleSecrets.maskCommand(risk.example().subject()), 70)));
    }

    private String describe(Insights.HandlerStatistics stats) {
        String start = stats.handler().event() + " " + origin(stats.handler()) + ": ";
        if (replay.matchOnly()) {
            return start + "would fire " + Words.count(stats.fired(), "time");
        }
        return start
                + (stats.alwaysFailed() ? "ALWAYS FAILED, " : "")
                + stats.answers().stream()
                        .map(answer -> answer.getKey().name() + " " + answer.getValue())
                        .collect(joining(", "))
                + (stats.timings().size() == 0 ? "" : "; " + stats.timings());
    }

    private static Stream<String> describe(PermissionPrompts.AskedCommand kind) {
        String start = kind.name() + " (" + kind.count() + "): ";
        return kind.suggestion()
                .map(suggestion -> Stream.concat(
                        Stream.of(start + "allowing " + suggestion.rule() + " would let "
                                + Words.count(suggestion.count(), "call") + " through, such as"),
                        suggestion.calls().stream()
                                .limit(MAX_EXAMPLES)
                                .map(call -> "  #" + call.example().number() + " "
                                        + Words.brief(
                                                RuleSecrets.maskCommand(
                                                        call.example().subject()),
                                                60) + "  (" + call.note() + ")")))
                .orElse(Stream.of(start + "no narrow allow rule would help"));
    }

    private String origin(Handler handler) {
        return TraceText.origin(handler, replay.config().places());
    }

    private static String counts(String label, List<Insights.Count> counts) {
        return counts.isEmpty()
                ? ""
                : counts.stream()
                        .limit(MAX_COUNTS)
                        .map(count -> count.name() + " " + count.count())
                        .collect(joining(", ", label, counts.size() > MAX_COUNTS ? ", …" : ""));
    }
}
