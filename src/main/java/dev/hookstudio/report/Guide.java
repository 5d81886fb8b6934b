package dev.hookstudio.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.LayerCases;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.draft.ParkedHandlers;
import dev.hookstudio.config.draft.Parking;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.report.diagram.Diagram;
import dev.hookstudio.report.diagram.Svg;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The team guide: what runs in a project, when, and what it stops. Writing it runs nothing. */
public final class Guide {
    public static final String ADVICE = "Values and free text are left out, but read the page before you share it.";

    private final Configuration config;
    private final List<SavedCase> cases;
    private final List<Finding> findings;
    private final boolean personal;
    private final Shareable shareable;
    private final Shareable ofCases;
    private final List<Handler> parked;
    private final List<String> parkedErrors = new ArrayList<>();

    /** Unless it is personal, the guide describes the project as a teammate gets it. */
    public Guide(Configuration configuration, List<SavedCase> cases, List<Finding> findings, boolean personal) {
        this.config = personal ? configuration : TeamView.of(configuration);
        Path ownCases = new LayerCases(Layer.LOCAL, config.places()).folder();
        this.cases = cases.stream()
                .filter(saved -> personal || !saved.file().startsWith(ownCases))
                .toList();
        this.findings = personal ? findings : TeamView.findings(findings, config);
        this.personal = personal;
        this.shareable = new Shareable(config);
        this.ofCases = shareable.forCases();
        this.parked = ParkedHandlers.in(configuration, parkedErrors::add).stream()
                .map(Parking.Parked::handler)
                .filter(handler -> personal || !TeamView.isPersonal(handler.source(), configuration))
                .toList();
    }

    /** The project's saved cases. One that cannot be read is left out, with a warning. */
    public static List<SavedCase> cases(Configuration config, Consumer<String> warn) {
        List<CaseFile> files = new CaseFiles(config.view()).readAll();
        files.stream()
                .filter(file -> file.saved() == null)
                .forEach(file -> warn.accept("A case is left out: " + file.problem()));
        return files.stream().flatMap(file -> file.readable().stream()).toList();
    }

    public String html() {
        return page().html(shareable, Svg.of(diagram(false), true));
    }

    public String markdown() {
        return page().markdown(shareable, diagram(true).mermaid());
    }

    private Diagram diagram(boolean onlyUsed) {
        return new Diagram(
                config.effective(), parked, EventProblems.of(findings).keySet(), onlyUsed);
    }

    private Page page() {
        var planner = new Planner(config.effective());
        List<Handler> running = config.handlers().stream()
                .filter(handler -> planner.whyNeverRuns(handler).isEmpty())
                .toList();
        Function<Handler, Page.Card> card =
                handler -> HandlerCard.of(handler, planner.whyNeverRuns(handler).orElse(""), config.view(), shareable);
        List<Page.Section> sections = new ArrayList<>();
        for (EventSpec spec : Catalogue.events()) {
            String blocking =
                    spec.block() == EventSpec.BlockEffect.STOPS ? " A hook can block here. " + spec.blockText() : "";
            Stream<Handler> own =
                    running.stream().filter(handler -> handler.firesOn().equals(spec.name()));
            sections.add(new Page.Section(
                    spec.name(), spec.when() + blocking, own.map(card).toList()));
        }
        sections.addAll(PermissionSections.of(config.effective().permissions(), config.places(), shareable));
        List<Page.Card> off = new ArrayList<>();
        parked.forEach(handler -> off.add(HandlerCard.switchedOff(handler, config.view(), shareable)));
        parkedErrors.forEach(
                why -> off.add(new Page.Card(Signal.ERROR, "Unknown", "parked.json", why + ".", List.of())));
        sections.add(new Page.Section(
                "Switched off",
                "Someone has switched these off in Hook Studio. They guard nothing until they are switched on again.",
                off));
        sections.add(new Page.Section(
                "Not running",
                "These are written down, but Claude Code passes over them.",
                config.handlers().stream()
                        .filter(handler -> planner.whyNeverRuns(handler).isPresent())
                        .map(card)
                        .toList()));
        sections.add(new Page.Section(
                "Examples",
                "What the project's saved cases expect. They were not run for this page: hook-studio test checks them.",
                cases.stream()
                        .sorted(Comparator.comparing((SavedCase saved) -> expectedDecision(saved.expect()))
                                .reversed())
                        .map(this::example)
                        .toList()));
        sections.add(new Page.Section(
                "Open problems", "", findings.stream().map(this::problem).toList()));
        sections.removeIf(section -> section.cards().isEmpty());
        List<SavedCase> denied = cases.stream()
                .filter(saved -> expectedDecision(saved.expect()) == Decision.BLOCK)
                .toList();
        List<Page.Summary> summaries =
                List.of(new Restrictions(config, running, shareable).summary(denied), hooks(running));
        return new Page("Hooks in " + config.places().project().getFileName(), lead(), summaries, sections);
    }

    private String lead() {
        return (personal
                        ? "The author's personal hooks and rules are included."
                        : "This is what the whole team gets. Personal hooks and rules are left out; yours count as well.")
                + " Policy that comes from a server or from device management is not visible here.";
    }

    private Page.Summary hooks(List<Handler> running) {
        String text =
                "A hook is something that Claude Code runs by itself at a fixed point of its work. This project has "
                        + Words.count(running.size(), "hook") + " on "
                        + Words.count(
                                running.stream()
                                        .map(Handler::firesOn)
                                        .distinct()
                                        .count(),
                                "event")
                        + (parked.isEmpty() ? "" : ", and " + parked.size() + " switched off")
                        + ". All that match an event run in parallel, and one block is enough.";
        List<Page.Line> lines = Catalogue.events().stream()
                .flatMap(spec ->
                        running.stream().filter(handler -> handler.firesOn().equals(spec.name())))
                .map(handler -> HandlerCard.line(handler, config.view(), shareable))
                .toList();
        return new Page.Summary("The hooks", text, lines);
    }

    /** The decision that sorts and colours an example. An expected outcome overrides an expected decision. */
    private static Decision expectedDecision(Expectation expect) {
        return expect.outcome()
                .map(callVerdict -> switch (callVerdict) {
                    case DENIED -> Decision.BLOCK;
                    case ASKS -> Decision.ASK;
                    case RUNS -> Decision.ALLOW;
                    case UNKNOWN -> Decision.NONE;
                })
                .or(expect::decision)
                .orElse(Decision.NONE);
    }

    private Page.Card example(SavedCase saved) {
        HookEvent real = saved.trial().event();
        HookEvent event = ofCases.event(real);
        JsonNode expect = saved.expect().json();
        Optional<Decision> decision = saved.expect().decision();
        boolean sentBack = Catalogue.find(event.name())
                .filter(spec -> spec.has(EventSpec.Trait.KEEPS_WORKING))
                .isPresent();
        String tag = decision.map(known -> known == Decision.BLOCK && sentBack
                        ? "Sent back"
                        : known == Decision.NONE ? "Not blocked" : known.title())
                .orElse("Example");
        String agent = event.agentType().isEmpty() ? "" : ", in the subagent " + event.agentType();
        return new Page.Card(
                Signal.of(expectedDecision(saved.expect())),
                expect.path("halts").asBoolean()
                        ? "Ends the turn"
                        : saved.expect().outcome().map(OutcomeText::title).orElse(tag),
                ofCases.reply(saved.name(), real),
                "",
                List.of(
                        Page.Fact.words("On", event.title() + agent),
                        Page.Fact.code("With", event.subject().equals("…") ? "" : event.subject()),
                        Page.Fact.words(
                                "In the mode", saved.expect().outcome().isPresent() ? event.text(Trial.MODE) : ""),
                        Page.Fact.words("Claude is told", ofCases.reply(excerpts(expect.path("toClaude")), real)),
                        Page.Fact.words("The user is told", ofCases.reply(excerpts(expect.path("toUser")), real))));
    }

    private static String excerpts(JsonNode parts) {
        return Json.texts(parts).stream().map(part -> "“… " + part + " …”").collect(joining("\n"));
    }

    private Page.Card problem(Finding finding) {
        Signal tone = switch (finding.severity()) {
            case ERROR -> Signal.ERROR;
            case WARNING -> Signal.ASK;
            case HINT -> Signal.NONE;
        };
        return new Page.Card(
                tone,
                Words.capital(Words.id(finding.severity())),
                finding.id(),
                finding.message(),
                List.of(Page.Fact.words("Where", config.places().show(finding.file()) + ", line " + finding.line())));
    }
}
