package dev.hookstudio.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Outcome;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Places;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** One trace as a page, to answer "why was I blocked?". */
public final class TraceReport {
    private final Places places;
    private final Shareable shareable;
    private final UnaryOperator<String> withoutEchoes;
    private final Trace trace;

    public TraceReport(Trace real, Places places, Shareable shareable) {
        this.places = places;
        this.shareable = shareable;
        this.withoutEchoes = text -> shareable.reply(text, real.event());
        this.trace = real.masked(shareable::event, withoutEchoes, shareable::handler);
    }

    public String html() {
        return page().html(shareable, "");
    }

    public String markdown() {
        return page().markdown(shareable, "");
    }

    private Page page() {
        JsonNode rewritten = trace.updatedInput();
        Outcome.Kind kind = trace.outcome().kind();
        var result = new Page.Card(
                kind.signal(),
                title(trace.incomplete() ? Outcome.Kind.UNKNOWN : kind),
                trace.event().title(),
                Catalogue.find(trace.event().name()).map(EventSpec::when).orElse(""),
                List.of(
                        Page.Fact.words("Claude sees", String.join("\n", trace.toClaude())),
                        Page.Fact.words("The user sees", String.join("\n", trace.toUser())),
                        Page.Fact.words("Claude sees later", String.join("\n", trace.later())),
                        Page.Fact.code("Input", Json.pretty(trace.event().input())),
                        Page.Fact.code("It becomes", rewritten == null ? "" : Json.pretty(rewritten))));
        List<Page.Card> handlers = trace.allRuns().stream()
                .sorted(Comparator.comparing((HandlerRun run) -> !run.equals(trace.decider()))
                        .thenComparing(run -> !run.isChosen()))
                .map(this::card)
                .toList();
        return new Page(
                withoutEchoes.apply(trace.verdict()),
                (Narration.action(trace.event(), places) + ". " + withoutEchoes.apply(trace.reason())).strip(),
                List.of(
                        new Page.Section("What happened", "", List.of(result)),
                        new Page.Section(
                                "Handlers",
                                handlers.isEmpty()
                                        ? "No layer has a handler for this event."
                                        : "Those that match run in parallel, and the strictest answer counts.",
                                handlers)));
    }

    private String title(Outcome.Kind kind) {
        return kind == Outcome.Kind.BLOCKED
                ? Words.capital(OutcomeText.word(Decision.BLOCK, trace.event().name()))
                : OutcomeText.title(kind);
    }

    private Page.Card card(HandlerRun run) {
        List<Page.Fact> facts = new ArrayList<>(
                List.of(Page.Fact.code("Handler", run.handler().target()), HandlerCard.source(run.handler(), places)));
        Execution execution = run.execution();
        if (execution != null && run.reply() != null) {
            String exit = run.exitCode().map(code -> "Exit " + code + " after ").orElse("After ");
            facts.add(Page.Fact.words("Ended", (exit + run.millis() + " ms. " + execution.note()).strip()));
            facts.add(Page.Fact.code("stdout", withoutEchoes.apply(execution.stdout())));
            facts.add(Page.Fact.code("stderr", withoutEchoes.apply(execution.stderr())));
        }
        return new Page.Card(
                run.signal(),
                Words.capital(OutcomeText.effect(run)),
                run.handler().title(),
                withoutEchoes.apply(run.why()) + ".",
                facts);
    }
}
