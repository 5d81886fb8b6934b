package dev.hookstudio.cli.output;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.bench.inspect.ObservedActivity;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A trace for a terminal: the verdict, who sees what, then each handler. */
public final class TraceText {
    private static final int MAX_LINES = 20;
    private static final int MAX_NAMES = 6;

    private TraceText() {}

    public static String origin(Handler handler, Places places) {
        return handler.title() + "  (" + places.show(handler.source().file()) + ":" + handler.line() + ")";
    }

    public static void print(Terminal terminal, Trace trace, Places places) {
        terminal.print(trace.verdict());
        trace.ruling()
                .map(Ruling::rule)
                .ifPresent(rule ->
                        terminal.print("The rule: " + places.show(rule.source().file()) + ":" + rule.line()));
        trace.toClaude().forEach(text -> labelled(terminal, 0, "Claude sees", text));
        trace.toUser().forEach(text -> labelled(terminal, 0, "The user sees", text));
        trace.later().forEach(text -> labelled(terminal, 0, "Claude sees on a later turn", text));
        if (trace.updatedInput() != null) {
            labelled(terminal, 0, "The input becomes", Json.compact(trace.updatedInput()));
        }
        for (HandlerRun run : trace.allRuns()) {
            terminal.print(String.format("%n%-10s %s", Words.id(run.status()), origin(run.handler(), places)));
            terminal.print(4, run.why() + ".");
            labelled(
                    terminal,
                    4,
                    "withheld",
                    run.missed().stream().map(Withheld::describe).collect(joining("\n")));
            Execution execution = run.execution();
            if (execution != null && run.reply() != null) {
                terminal.print(
                        4,
                        Words.capital(OutcomeText.effect(run))
                                + run.exitCode().map(code -> ", exit " + code).orElse("") + ", " + run.millis()
                                + " ms. " + execution.note());
                labelled(terminal, 4, "stdout", execution.stdout());
                labelled(terminal, 4, "stderr", execution.stderr());
                labelled(terminal, 4, "CLAUDE_ENV_FILE", execution.evidence().envFile());
                labelled(
                        terminal,
                        4,
                        "files",
                        execution.evidence().changes().stream()
                                .map(change -> change.kind() + " " + change.path())
                                .collect(joining("\n")));
                ObservedActivity seen = ObservedActivity.of(List.of(execution.evidence()), places);
                Stream.of(
                                ObservedActivity.Aspect.NETWORK,
                                ObservedActivity.Aspect.PROGRAMS,
                                ObservedActivity.Aspect.READ)
                        .forEach(aspect -> labelled(
                                terminal,
                                4,
                                aspect.title().toLowerCase(Locale.ROOT),
                                String.join(", ", seen.shown(aspect, places, MAX_NAMES))));
            }
        }
        GrantText.print(terminal, trace.withheld().stream(), places);
    }

    private static void labelled(Terminal terminal, int indent, String label, String text) {
        List<String> lines = text.strip()
                .lines()
                .limit(MAX_LINES + 1)
                .map(line -> line.length() > 400 ? line.substring(0, 400) + "…" : line)
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            terminal.print(
                    indent,
                    (i == 0 ? label + ": " : " ".repeat(label.length() + 2))
                            + (i < MAX_LINES ? lines.get(i) : "… (--format json has the rest)"));
        }
    }
}
