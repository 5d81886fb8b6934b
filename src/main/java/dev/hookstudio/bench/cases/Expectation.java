package dev.hookstudio.bench.cases;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.dispatch.Crashes;
import dev.hookstudio.dispatch.Doubt;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.Field.JsonType;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Source;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a case requires of a trace. Only the keys that it has are checked. */
public record Expectation(JsonNode json) {
    /** Matches both "runs" and "asks", since the difference often depends on personal rules. */
    public static final String PASSES = "passes";

    static final List<Field> FIELDS = List.of(
            Field.optional("outcome", JsonType.TEXT, "", "runs", "asks", "denied", "unknown", PASSES),
            Field.optional("decision", JsonType.TEXT, "", "none", "allow", "ask", "defer", "block"),
            Field.optional("halts", JsonType.FLAG, ""),
            Field.optional("toClaude", JsonType.TEXTS, ""),
            Field.optional("toUser", JsonType.TEXTS, ""),
            Field.optional("ran", JsonType.TEXTS, ""),
            Field.optional("exitCodes", JsonType.OBJECT, ""),
            Field.optional("updatedInput", JsonType.OBJECT, ""));

    /**
     * One expectation that was not met, in the terms of the case's file.
     *
     * @param text the same for people
     */
    public record Mismatch(String what, String expected, String actual, String text) {
        Mismatch(String what, String expected, String actual) {
            this(what, expected, actual, what + ": " + contrast(expected, actual));
        }
    }

    private static String contrast(String expected, String actual) {
        return "expected " + expected + ", actual " + actual;
    }

    /** Expects that an event is stopped, or that it goes ahead. Only a tool call has an outcome. */
    public static Expectation stopping(HookEvent event, boolean stopped) {
        return event.name().equals("PreToolUse")
                ? outcome(stopped ? Words.id(CallVerdict.DENIED) : PASSES)
                : new Expectation(Json.object().put("decision", Words.id(stopped ? Decision.BLOCK : Decision.NONE)));
    }

    /** Expects this outcome of a tool call, and nothing else. */
    public static Expectation outcome(String outcome) {
        return new Expectation(Json.object().put("outcome", outcome));
    }

    /** Expects the outcome of a trace and the reason for it, and nothing that personal hooks or a logger would change. */
    public static Expectation of(Trace trace) {
        ObjectNode json = Json.object();
        trace.ruling()
                .filter(ruling -> ruling.callVerdict() != CallVerdict.UNKNOWN)
                .ifPresentOrElse(
                        ruling -> json.put(
                                "outcome", isSameForTheTeam(ruling, trace) ? Words.id(ruling.callVerdict()) : PASSES),
                        () -> json.put("decision", Words.id(trace.decision())));
        if (trace.halts()) {
            json.put("halts", true);
        }
        List<String> said = !trace.reason().isBlank()
                ? List.of(trace.reason())
                : trace.runs().stream()
                        .filter(run -> !isPersonal(run.handler().source()))
                        .map(HandlerRun::reply)
                        .filter(Objects::nonNull)
                        .flatMap(reply -> Stream.of(List.of(reply.reason()), reply.context(), reply.toUser()))
                        .flatMap(List::stream)
                        .toList();
        json.set("toClaude", firstLines(said, trace.toClaude()));
        json.set("toUser", firstLines(said, trace.toUser()));
        json.set("updatedInput", trace.updatedInput());
        return new Expectation(json.removeIf(value -> value.isNull() || (value.isContainerNode() && value.isEmpty())));
    }

    private static boolean isSameForTheTeam(Ruling ruling, Trace trace) {
        return ruling.callVerdict() == CallVerdict.DENIED
                || trace.decidingRun()
                        .map(run -> run.handler().source())
                        .or(() -> Optional.ofNullable(ruling.rule()).map(PermissionRule::source))
                        .filter(source -> !isPersonal(source))
                        .isPresent();
    }

    private static boolean isPersonal(Source source) {
        return source.layer() == Layer.USER || source.layer() == Layer.LOCAL;
    }

    public boolean isDenial() {
        return json.has("outcome")
                ? outcome().equals(Optional.of(CallVerdict.DENIED))
                : decision().equals(Optional.of(Decision.BLOCK));
    }

    public Optional<CallVerdict> outcome() {
        return CallVerdict.named(json.path("outcome").asText());
    }

    public Optional<Decision> decision() {
        return Decision.named(json.path("decision").asText());
    }

    /** An expected outcome for people. */
    public static String word(String outcome) {
        return outcome.equals(PASSES) ? "runs or asks" : outcome;
    }

    public List<Mismatch> check(Trace trace) {
        List<Mismatch> found = new ArrayList<>();
        for (Doubt doubt : trace.doubts()) {
            // A doubt about a PermissionRequest handler matters only if the case expects an outcome.
            if (json.has("outcome") || doubt.about().map(trace.runs()::contains).orElse(true)) {
                found.add(doubt.about()
                        .filter(run -> run.status() == HandlerRun.Status.UNANSWERED)
                        .map(run -> new Mismatch(run.handler().name(), "an answer", "none. " + run.why()))
                        .orElseGet(() -> new Mismatch(
                                "trace",
                                "a complete one",
                                "an incomplete one. " + doubt.why(),
                                "incomplete: " + doubt.why())));
            }
        }
        Optional<CallVerdict> callVerdict = trace.ruling().map(Ruling::callVerdict);
        boolean passes = callVerdict
                .filter(known -> known == CallVerdict.RUNS || known == CallVerdict.ASKS)
                .isPresent();
        String outcome = json.path("outcome").asText();
        String actualOutcome = callVerdict.map(Words::id).orElse("none");
        if (json.has("outcome") && !(outcome.equals(PASSES) ? passes : outcome.equals(actualOutcome))) {
            found.add(new Mismatch("outcome", outcome, actualOutcome, contrast(word(outcome), actualOutcome)));
        }
        String event = trace.event().name();
        decision()
                .filter(expected -> expected != trace.decision())
                .ifPresent(expected -> found.add(new Mismatch(
                        "decision",
                        Words.id(expected),
                        Words.id(trace.decision()),
                        "hooks: "
                                + contrast(
                                        OutcomeText.word(expected, event),
                                        OutcomeText.word(trace.decision(), event)))));
        checkKey("halts", BooleanNode.valueOf(trace.halts()), found);
        checkKey("updatedInput", trace.updatedInput(), found);
        if (json.has("ran")) {
            List<String> expected =
                    Json.texts(json.path("ran")).stream().sorted().toList();
            requireEqual("ran", Json.array(expected), Json.array(ran(trace, expected)), found);
        }
        json.path("exitCodes")
                .forEachEntry((name, code) -> exitCodes(name, trace)
                        .forEach(actual -> requireEqual("exit code of " + name, code, actual, found)));
        checkTexts("toClaude", trace.toClaude(), found);
        checkTexts("toUser", trace.toUser(), found);
        if (found.isEmpty()) {
            checkCrashes(trace, found);
        }
        return found;
    }

    /** A case must not pass by a crash, unless it names that handler's exit code and so means to test it. */
    private void checkCrashes(Trace trace, List<Mismatch> found) {
        boolean blocked = trace.decision() == Decision.BLOCK;
        if (blocked
                ? trace.runs().stream().anyMatch(run -> run.decision() == Decision.BLOCK && !Crashes.crashed(run))
                : isDenial()) {
            return;
        }
        for (HandlerRun run : trace.runs()) {
            Handler handler = run.handler();
            boolean decided =
                    blocked ? run.decision() == Decision.BLOCK : !handler.isAsync() && !isPersonal(handler.source());
            if (decided
                    && Crashes.crashed(run)
                    && Stream.of(handler.name(), handler.formerName()).noneMatch(json.path("exitCodes")::has)) {
                String stderr = requireNonNull(run.execution()).stderr().strip();
                found.add(new Mismatch(
                        handler.name(),
                        "an answer",
                        ("a crash. " + Secrets.mask(Words.brief(stderr.substring(stderr.lastIndexOf('\n') + 1), 200)))
                                .strip()));
            }
        }
    }

    private void checkKey(String key, @Nullable JsonNode actual, List<Mismatch> found) {
        requireEqual(key, json.path(key), requireNonNullElse(actual, NullNode.instance), found);
    }

    private static void requireEqual(String what, JsonNode expected, JsonNode actual, List<Mismatch> found) {
        if (!expected.isMissingNode() && !expected.equals(actual)) {
            found.add(new Mismatch(
                    what, Json.text(expected), actual.isMissingNode() || actual.isNull() ? "none" : Json.text(actual)));
        }
    }

    private void checkTexts(String key, List<String> texts, List<Mismatch> found) {
        String actual = texts.isEmpty() ? "nothing" : '"' + Words.brief(String.join(" ", texts), 300) + '"';
        if (json.path(key).isArray() && json.path(key).isEmpty() && !texts.isEmpty()) {
            found.add(new Mismatch(key, "nothing", actual));
        }
        Json.texts(json.path(key)).stream()
                .filter(part -> texts.stream().noneMatch(text -> text.contains(part)))
                .forEach(part -> found.add(new Mismatch(key, "text with \"" + part + '"', actual)));
    }

    /** The names of the handlers that ran. A stored case may use a handler's former name. */
    private static List<String> ran(Trace trace, List<String> expected) {
        return trace.runs().stream()
                .filter(run -> run.status() == HandlerRun.Status.RAN)
                .map(HandlerRun::handler)
                .map(handler -> expected.contains(handler.name())
                        ? handler.name()
                        : expected.stream()
                                .filter(handler::answersTo)
                                .findFirst()
                                .orElse(handler.name()))
                .sorted()
                .toList();
    }

    /** The exit codes of the chosen handlers with this name. JSON null means no code, as after a timeout. */
    private static List<JsonNode> exitCodes(String name, Trace trace) {
        boolean current =
                trace.chosen().stream().anyMatch(run -> run.handler().name().equals(name));
        List<JsonNode> codes = trace.chosen().stream()
                .filter(run -> current
                        ? run.handler().name().equals(name)
                        : run.handler().answersTo(name))
                .map(run -> run.exitCode().<JsonNode>map(IntNode::valueOf).orElse(NullNode.instance))
                .distinct()
                .toList();
        return codes.isEmpty() ? List.of(NullNode.instance) : codes;
    }

    /** The first line of each message that was delivered. Later lines tend to vary between runs. */
    private static ArrayNode firstLines(List<String> said, List<String> heard) {
        return Json.array(said.stream()
                .flatMap(text -> text.strip().lines().limit(1))
                .filter(line -> heard.stream().anyMatch(text -> text.contains(line)))
                .distinct()
                .toList());
    }
}
