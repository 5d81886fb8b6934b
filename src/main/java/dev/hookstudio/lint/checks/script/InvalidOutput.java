package dev.hookstudio.lint.checks.script;

import static dev.hookstudio.text.Words.isOneOf;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.dispatch.ReplySchema;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Printed;
import dev.hookstudio.lint.checks.ScriptReply;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Field;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

@Check.Info(
        id = "invalid-output",
        severity = Severity.ERROR,
        fixesInPlace = true,
        title = "The reply is discarded or ignored",
        explanation = """
        One wrong value discards the whole reply. `hookSpecificOutput` needs a `hookEventName` equal to the event, \
        `decision` is `approve` or `block`, and a field in the wrong place is ignored.""")
public final class InvalidOutput implements Check {
    private static final String SPECIFIC = ReplySchema.SPECIFIC;
    private static final String EVENT_NAME = ScriptReply.EVENT_NAME;
    private static final String COUNTS = "The reply starts to count, with any decision in it.";
    /** Fields that people put into replies, and that no event has. */
    private static final Set<String> INVENTED = Set.of(
            "userPrompt",
            "updatedPrompt",
            "modifiedPrompt",
            "modifiedInput",
            "modifiedToolInput",
            "block",
            "deny",
            "behavior",
            "updatedPermissions");

    /** A script that also serves these has branches with replies of their kind. */
    private static final Pattern OTHER_AGENT = Pattern.compile("(?i)copilot|codex|gemini|opencode");

    private static final Pattern DENY = Pattern.compile("(?<=[\"'])deny(?=\\\\?[\"'])");
    private static final Pattern SPECIFIC_OPENS =
            Pattern.compile(SPECIFIC + "\\\\?[\"']?\\s*+:\\s*+\\{(\\s*+)(\\\\?[\"'])?");

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        List<EventSpec> events = context.eventsOf(hook, script);
        ScriptReply.onStdout(script).forEach(reply -> reply(hook, reply, events, context));
        ScriptReply.onStderr(script)
                .filter(reply -> !reply.precedesExit2(hook))
                .forEach(reply -> context.report(
                        Severity.WARNING,
                        hook.at(reply.print()),
                        "The reply does not count: it goes to stderr, and Claude Code reads JSON from stdout only."));
        for (Prints print : script.all(Prints.class)) {
            var located = new LocatedFact<>(script, print);
            if (!Printed.isStdout(print)) {
                continue;
            }
            if (print.output() instanceof Output.NotJson garbled
                    && ScriptReply.REPLY_FIELDS.stream().anyMatch(garbled.text()::contains)) {
                context.report(
                        Severity.WARNING,
                        hook.at(located),
                        "The reply does not count: what is printed here is not one JSON object. JSON needs double quotes around its keys and strings.");
            } else if (print.output() instanceof Output.ChangedEvent) {
                context.report(
                        Severity.WARNING,
                        hook.at(located),
                        "The change is lost: Claude Code does not read the event back. A tool's input is changed with "
                                + SPECIFIC + ".updatedInput.");
            }
        }
    }

    @Override
    public Optional<String> matchRun(FinishedRun run) {
        return run.outputFault() == FinishedRun.OutputFault.INVALID
                ? Optional.of("Claude Code discards the whole reply: "
                        + run.reply().stdout().problem() + ".")
                : Optional.empty();
    }

    private static void reply(Hook hook, ScriptReply reply, List<EventSpec> events, CheckContext context) {
        // A script that serves several events is right if the reply suits one of them.
        EventSpec spec = events.stream()
                .filter(event -> reply.problem(event).isEmpty())
                .findFirst()
                .orElse(hook.spec());
        Optional<String> problem = reply.problem(spec);
        if (problem.isPresent()) {
            offer(
                    context.report(
                            hook.at(reply.print()), "Claude Code discards this whole reply: " + problem.get() + "."),
                    hook,
                    reply.print(),
                    reply.object(),
                    events.size() == 1);
            return;
        }
        boolean forOtherAgent = !reply.print().fact().reach().isUsual()
                && OTHER_AGENT.matcher(reply.print().script().text()).find();
        ignoredFields(reply.object().value(), spec)
                .forEach(cause -> context.report(
                        forOtherAgent ? Severity.HINT : Severity.WARNING,
                        hook.at(reply.print()),
                        "Part of this reply is ignored: " + cause));
    }

    private static List<String> ignoredFields(JsonNode reply, EventSpec spec) {
        List<String> common = ReplySchema.COMMON.stream().map(Field::name).toList();
        List<String> own = spec.output().stream().map(Field::name).toList();
        Predicate<String> meaningful = name -> INVENTED.contains(name)
                || (reply.path(name).asText().matches("block|deny") && !reply.has("decision") && !reply.has(SPECIFIC))
                || name.equals("prompt")
                // A message beside nothing that counts was meant to be shown.
                || (isOneOf(name, "message context feedback")
                        && !reply.path(name).equals(TextNode.valueOf(""))
                        && Stream.of(SPECIFIC, "systemMessage", "reason", "stopReason")
                                .noneMatch(reply::has))
                // A plain word such as "action" is another event's field only by chance.
                || (name.chars().anyMatch(Character::isUpperCase)
                        && Catalogue.events().stream()
                                .anyMatch(other -> other.outputField(name).isPresent()));
        List<String> causes = new ArrayList<>();
        reply.fieldNames().forEachRemaining(name -> {
            if (common.contains(name) || reply.path(SPECIFIC).has(name)) {
                return;
            }
            Optional<String> meant = Words.nearest(name, common);
            if (own.contains(name)) {
                causes.add(name + " belongs inside " + SPECIFIC + ", beside " + EVENT_NAME + ".");
            } else if (meaningful.test(name) || meant.isPresent()) {
                causes.add("a reply to " + spec.name() + " has no " + name + "." + Messages.didYouMean(meant));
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
                causes.add("a reply to " + spec.name() + " has no " + name + "." + Messages.didYouMean(meant));
            }
        });
        if (spec.outputField("decision").isPresent() && reply.path("decision").isTextual()) {
            causes.add(spec.name() + " is decided by " + SPECIFIC + ".decision.behavior only.");
        }
        return causes;
    }

    private static void offer(
            PendingFinding finding,
            Hook hook,
            LocatedFact<Prints> print,
            Output.PrintedObject reply,
            boolean oneEvent) {
        JsonNode specific = reply.specific();
        if (reply.value().path("decision").asText().equals("deny")
                && hook.spec().block() == EventSpec.BlockEffect.STOPS) {
            only(DENY, print)
                    .ifPresent(word -> hook.offerFix(
                            finding,
                            print.script(),
                            new TextEdit(word.start(), word.end(), "block"),
                            "Write block",
                            "What gets this reply is now blocked.",
                            true));
        } else if (specific.isObject()
                && !specific.isEmpty()
                && !specific.has(EVENT_NAME)
                && oneEvent
                && !hook.spec().output().isEmpty()) {
            // The new member copies the spacing and the quotes of the one that follows it.
            only(SPECIFIC_OPENS, print).ifPresent(next -> {
                String keyQuote = requireNonNullElse(next.group(2), "");
                String quote = keyQuote.isEmpty() ? "\"" : keyQuote;
                String member = next.group(1) + keyQuote + EVENT_NAME + keyQuote + ": " + quote
                        + hook.spec().name() + quote + (next.group(1).isEmpty() ? ", " : ",");
                hook.offerFix(
                        finding,
                        print.script(),
                        TextEdit.insert(next.start(1), member),
                        "Add " + EVENT_NAME,
                        COUNTS,
                        reply.refuses() == reply.decisions().anyMatch(JsonNode::isValueNode) && !keyQuote.isEmpty());
            });
        }
    }

    /** The match within the printed reply, if there is exactly one. */
    private static Optional<MatchResult> only(Pattern piece, LocatedFact<Prints> print) {
        Span span = print.fact().span();
        List<MatchResult> found = piece.matcher(print.script().text())
                .region(span.start(), span.end())
                .results()
                .toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }
}
