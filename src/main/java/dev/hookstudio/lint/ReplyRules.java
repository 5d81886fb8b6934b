package dev.hookstudio.lint;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.dispatch.ReplySchema;
import dev.hookstudio.match.IfRule;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Field;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replies in a script's source that Claude Code discards, ignores in part, or takes further than was meant. */
final class ReplyRules {
    private static final String SPECIFIC = ReplySchema.SPECIFIC;
    private static final String EVENT_NAME = "hookEventName";
    private static final String COUNTS = "The reply starts to count, with any decision in it.";
    private final Findings out;

    ReplyRules(Findings out) {
        this.out = out;
    }

    void check(Hook hook, Code code, List<EventSpec> events) {
        for (PrintedReply reply : code.replies()) {
            Site site = hook.at(code, reply.span());
            // A script that serves several events is right if the reply suits one of them.
            EventSpec spec = events.stream()
                    .filter(event -> problem(code, reply, event).isEmpty())
                    .findFirst()
                    .orElse(hook.spec());
            Optional<String> problem = problem(code, reply, spec);
            if (reply.way() == PrintedReply.Way.GARBLED) {
                out.warn(
                        Rule.INVALID_OUTPUT,
                        site,
                        "The reply does not count: what is printed here is not one JSON object. JSON needs double quotes around its keys and strings.");
            } else if (reply.way() == PrintedReply.Way.STDERR) {
                if (code.exits().stream().noneMatch(exit -> exit.code() == 2)) {
                    out.warn(
                            Rule.INVALID_OUTPUT,
                            site,
                            "The reply does not count: it goes to stderr, and Claude Code reads JSON from stdout only.");
                }
            } else if (problem.isPresent()) {
                offer(
                        out.add(
                                Rule.INVALID_OUTPUT,
                                reply.way() == PrintedReply.Way.STDOUT ? Severity.ERROR : Severity.WARNING,
                                site,
                                "Claude Code discards this whole reply: " + problem.get() + "."),
                        hook,
                        code,
                        reply,
                        events.size() == 1);
            } else {
                ignoredFields(reply.value(), spec)
                        .forEach(cause ->
                                out.warn(Rule.INVALID_OUTPUT, site, "Part of this reply is ignored: " + cause));
                if (spec.equals(hook.spec()) && !hook.handler().isAsync()) {
                    decision(hook, code, reply, site);
                }
            }
        }
    }

    private static Optional<String> problem(Code code, PrintedReply reply, EventSpec spec) {
        ObjectNode known = withoutComputed(reply.value(), spec);
        if (known.path(SPECIFIC) instanceof ObjectNode specific
                && !specific.has(EVENT_NAME)
                && code.source().has(EVENT_NAME + "(?:[\"']])?\\s*=[^=]")) {
            specific.put(EVENT_NAME, spec.name());
        }
        return ReplySchema.problem(known, spec);
    }

    /** What is computed gets the benefit of the doubt. */
    private static ObjectNode withoutComputed(JsonNode object, EventSpec spec) {
        ObjectNode known = Json.object();
        object.forEachEntry((key, value) -> {
            if (!value.isPojo()) {
                known.set(key, value.isObject() ? withoutComputed(value, spec) : value);
            } else if (key.equals(EVENT_NAME)) {
                known.put(key, spec.name());
            } else if (key.equals("behavior")) {
                known.put(key, "deny");
            } else if (key.equals("decision") && object.has(EVENT_NAME)) {
                known.putObject(key).put("behavior", "deny");
            }
        });
        return known;
    }

    private static List<String> ignoredFields(JsonNode reply, EventSpec spec) {
        List<String> common = ReplySchema.COMMON.stream().map(Field::name).toList();
        List<String> own = spec.output().stream().map(Field::name).toList();
        Predicate<String> meaningful = name -> PrintedReply.INVENTED.contains(name)
                || name.equals("prompt")
                || Catalogue.events().stream()
                        .anyMatch(other -> other.outputField(name).isPresent());
        List<String> causes = new ArrayList<>();
        reply.fieldNames().forEachRemaining(name -> {
            if (common.contains(name) || reply.path(SPECIFIC).has(name)) {
                return;
            }
            Optional<String> meant = Words.nearest(name, common);
            if (own.contains(name)) {
                causes.add(name + " belongs inside " + SPECIFIC + ", beside " + EVENT_NAME + ".");
            } else if (meaningful.test(name) || meant.isPresent()) {
                causes.add("a reply to " + spec.name() + " has no " + name + "." + Findings.didYouMean(meant));
            }
        });
        reply.path(SPECIFIC).fieldNames().forEachRemaining(name -> {
            if (own.contains(name) || reply.has(name)) {
                return;
            }
            Optional<String> meant = Words.nearest(name, own);
            if (common.contains(name)) {
                causes.add(name + " belongs outside " + SPECIFIC + ".");
            } else if (meaningful.test(name) || meant.isPresent()) {
                causes.add("a reply to " + spec.name() + " has no " + name + "." + Findings.didYouMean(meant));
            }
        });
        if (spec.outputField("decision").isPresent() && reply.path("decision").isTextual()) {
            causes.add(spec.name() + " is decided by " + SPECIFIC + ".decision.behavior only.");
        }
        return causes;
    }

    private static void offer(Findings.Entry entry, Hook hook, Code code, PrintedReply reply, boolean oneEvent) {
        String text = code.source().text();
        String event = hook.spec().name();
        JsonNode specific = reply.value().path(SPECIFIC);
        Span object = reply.literal().values().get(Pointer.of(SPECIFIC));
        Span decision = reply.literal().values().get(Pointer.of("decision"));
        if (decision != null
                && reply.value().path("decision").asText().equals("deny")
                && hook.spec().block() == EventSpec.Block.STOPS) {
            hook.offer(
                    entry,
                    code,
                    TextEdit.replace(decision, decision.of(text).replace("deny", "block")),
                    "Write block",
                    "What gets this reply is now blocked.",
                    true);
        } else if (object != null
                && specific.isObject()
                && !specific.isEmpty()
                && !specific.has(EVENT_NAME)
                && oneEvent
                && !hook.spec().output().isEmpty()) {
            // The new member copies the spacing and the quotes of the one that follows it.
            Matcher next = Pattern.compile("\\{(\\s*+)(\\\\?[\"'])?").matcher(object.of(text));
            if (next.lookingAt()) {
                String keyQuote = requireNonNullElse(next.group(2), "");
                String quote = keyQuote.isEmpty() ? "\"" : keyQuote;
                String member = next.group(1) + keyQuote + EVENT_NAME + keyQuote + ": " + quote + event + quote
                        + (next.group(1).isEmpty() ? ", " : ",");
                hook.offer(
                        entry,
                        code,
                        TextEdit.insert(object.start() + 1, member),
                        "Add " + EVENT_NAME,
                        COUNTS,
                        !approves(reply.value()) && !keyQuote.isEmpty());
            }
        }
    }

    private static boolean approves(JsonNode reply) {
        JsonNode specific = reply.path(SPECIFIC);
        return reply.path("decision").asText().equals("approve")
                || specific.path("permissionDecision").asText().equals("allow")
                || specific.path("decision").path("behavior").asText().equals("allow");
    }

    private void decision(Hook hook, Code code, PrintedReply reply, Site site) {
        JsonNode value = reply.value();
        if (hook.spec().name().equals("PreToolUse")
                && value.path("continue").equals(BooleanNode.FALSE)
                && !hook.refuses()) {
            out.warn(
                    Rule.CANNOT_BLOCK,
                    site,
                    "The tool still runs: continue: false ends the turn only after the call. Deny it with permissionDecision.");
        }
        if (hook.spec().name().matches("PreToolUse|PermissionRequest")
                && approves(value)
                && IfRule.parse(hook.handler().text("if"))
                        .filter(rule -> !rule.pattern().equals("*"))
                        .isEmpty()) {
            blanket(hook, code, reply, site);
        }
    }

    private void blanket(Hook hook, Code code, PrintedReply reply, Site site) {
        CodeText source = code.source();
        int start = reply.span().start();
        Branch branch = Branch.at(source, start);
        int refusal = Math.max(
                Code.REFUSAL
                        .matcher(source.live())
                        .region(0, start)
                        .results()
                        .mapToInt(MatchResult::start)
                        .max()
                        .orElse(-1),
                lastExit(code, start, exit -> exit.code() == 2));
        // After "if it is not one of ours, leave", the approval is for a chosen few.
        boolean sifted = lastExit(
                        code,
                        start,
                        exit -> exit.code() == 0
                                && !Code.REFUSAL.matcher(exit.branch()).find())
                > refusal;
        boolean broad = branch == Branch.ALWAYS
                && hook.matcher().test("Bash").hit()
                && hook.handler().text("if").matches("|Bash.*")
                && hook.codes().stream()
                        .allMatch(other ->
                                other.equals(code) || other.source().commands().size() <= 1);
        boolean changedLater = source.has(
                "(?:permissionDecision|behavior|decision)(?:[\"']])\\s*=[^=]|\\.(?:permissionDecision|behavior|decision)\\s*=[^=]");
        if (branch == Branch.SOMETIMES
                || sifted
                || changedLater
                || reply.way() != PrintedReply.Way.STDOUT
                || (refusal < 0 && !broad)) {
            return;
        }
        Findings.Entry entry = out.warn(
                Rule.BLANKET_ALLOW,
                site,
                "Every call that gets this far runs without the user being asked: allow skips the permission prompt. With no objection, print nothing and exit 0.");
        var line = new Span(
                source.lineStart(start),
                Math.min(source.text().length(), source.lineEnd(reply.span().end()) + 1));
        if (code.file() != null
                && line.of(source.bare())
                        .matches(
                                "(?s)(?:echo '\\s*+'|print\\(json\\.dumps\\(\\{.*}\\)\\)|console\\.log\\(JSON\\.stringify\\(\\{.*}\\)\\);?)\\s*+")
                && branch == Branch.ALWAYS
                && !reply.value().path(SPECIFIC).has("updatedInput")) {
            hook.offer(
                    entry,
                    code,
                    TextEdit.replace(line, ""),
                    "Remove the approval",
                    "These calls go through the usual permission prompt again.",
                    false);
        }
    }

    private static int lastExit(Code code, int before, Predicate<Exit> test) {
        return code.exits().stream()
                .filter(test)
                .mapToInt(exit -> exit.span().start())
                .filter(start -> start < before)
                .max()
                .orElse(-1);
    }
}
