package dev.hookstudio.report;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Outcome;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** Tells what happened to an event in one line, for someone who does not know the events by name. */
public final class Narration {
    private static final int SUBJECT_CHARS = 70;
    private static final int REASON_CHARS = 140;

    private Narration() {}

    public static String of(Trace trace, Places places) {
        return action(trace.event(), places) + "; " + result(trace);
    }

    /** What happened in the session, as a sentence without its full stop. */
    public static String action(HookEvent event, Places places) {
        String subject = Words.brief(event.subject().replace(places.project() + "/", ""), SUBJECT_CHARS);
        String call = ((event.tool().equals("Bash") ? "" : event.tool())
                        + (subject.isEmpty() ? "" : " `" + subject + "`"))
                .strip();
        String actor = event.agentId().isEmpty() ? "Claude" : "The subagent " + event.agentType();
        return switch (event.name()) {
            case "SessionStart" -> "The session began (" + subject + ")";
            case "SessionEnd" -> "The session ended";
            case "UserPromptSubmit" -> "The user wrote “" + subject + "”";
            case "PreToolUse" -> actor + " tried " + call;
            case "PermissionRequest" -> call + " needed permission";
            case "PostToolUse" -> call + " succeeded";
            case "PostToolUseFailure" -> call + " failed";
            case "SubagentStart" -> actor + " began its work";
            case "Stop", "SubagentStop" -> actor + " wanted to finish";
            default ->
                Catalogue.find(event.name())
                                .map(spec -> spec.when().replaceFirst("\\.( .*)?$", ""))
                                .orElse(event.name() + " occurred")
                        + (subject.isEmpty() ? "" : " (" + subject + ")");
        };
    }

    private static String result(Trace trace) {
        if (!(trace.outcome() instanceof Outcome.OfCall call)) {
            return ofHooks(trace, trace.outcome());
        }
        String hooks = ofHooks(trace, call.ofHooks());
        boolean told = call.ruling().by() == Ruling.Authority.HOOK
                && call.answerForTheUser().isEmpty();
        return told ? hooks : hooks + (hooks.endsWith(".") ? " " : ". ") + OutcomeText.describeCall(trace, call);
    }

    private static String ofHooks(Trace trace, Outcome outcome) {
        String verb = OutcomeText.actionPhrase(outcome.kind());
        String unanswered = names(trace.runs().stream().filter(run -> run.status() == HandlerRun.Status.UNANSWERED));
        if (outcome instanceof Outcome.ByHandler by) {
            String reason = Words.brief(trace.reason(), REASON_CHARS);
            return who(by.run().handler()) + " " + verb
                    + (unanswered.isEmpty() ? "" : " (" + unanswered + " gave no answer)")
                    + (reason.isEmpty() ? "." : ": " + reason);
        }
        String told = Words.brief(String.join(" ", trace.toClaude()), REASON_CHARS);
        return switch (outcome.kind()) {
            case UNKNOWN ->
                unanswered.isEmpty()
                        ? "the result is unknown, since "
                                + trace.doubts().get(0).why() + "."
                        : unanswered + " " + verb + ".";
            case FAILED -> names(trace.runs().stream().filter(HandlerRun::failed)) + " " + verb + ".";
            case NO_DECISION ->
                names(trace.chosen().stream())
                        + (told.isEmpty() ? " " + verb + "." : " ran, and Claude was told: " + told);
            default -> verb + ".";
        };
    }

    /** The first words of an inline command or of a prompt do not read as a name in a sentence. */
    private static boolean hasName(Handler handler) {
        return !handler.name().contains(" ");
    }

    private static String who(Handler handler) {
        String name = hasName(handler) ? handler.name() : Words.id(handler.type()) + " hook";
        return switch (handler.layer()) {
            case MANAGED, LOCAL -> "the " + Words.id(handler.layer()) + " layer's " + name;
            case PROJECT, USER -> "the " + Words.id(handler.layer()) + "'s " + name;
            case PLUGIN, AGENT, SKILL ->
                "the " + handler.source().owner() + " " + Words.id(handler.layer()) + "'s " + name;
        };
    }

    private static String names(Stream<HandlerRun> runs) {
        List<String> names = runs.map(HandlerRun::handler)
                .map(handler -> hasName(handler) ? handler.name() : who(handler))
                .toList();
        return names.size() > 2 ? Words.count(names.size(), "hook") : String.join(" and ", names);
    }
}
