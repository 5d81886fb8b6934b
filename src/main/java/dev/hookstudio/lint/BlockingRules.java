package dev.hookstudio.lint;

import dev.hookstudio.dispatch.ReplySchema;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.TextEdit;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Handlers that mean to block and do not, or that never stop blocking. */
final class BlockingRules {
    private static final Pattern REFUSING = Pattern.compile(
            "(?i)\\b(?:block(?:ed|ing)?|den(?:y|ied)|refus\\w+|forbid\\w*|prohibit\\w*|reject\\w*|disallow\\w*|not (?:allowed|permitted)|dangerous|protected|unsafe)\\b");
    /** A script that gives up because it cannot work is right to exit 1. */
    private static final Pattern GIVING_UP = Pattern.compile(
            "(?i)\\b(?:except|catch|usage|install\\w*|required|requires|not found|missing|invalid (?:json|input)|pars(?:e|ing)|command -v|which|trap|mktemp|mkdir|source|cd|(?:could not|couldn't|cannot|unable to|failed to) (?:read|find|open|load|write|create))\\b|-z |! -[defrx] |-[defrx] [^\\n]*\\|\\|");

    private static final String STOP_FLAG = "stop_hook_active";
    private final Findings out;

    BlockingRules(Findings out) {
        this.out = out;
    }

    void check(Hook hook) {
        EventSpec spec = hook.spec();
        Handler handler = hook.handler();
        if (handler.isAsync()) {
            background(hook);
            return;
        }
        for (Code code : hook.codes()) {
            code.replies().stream()
                    .filter(reply -> reply.value().path("async").booleanValue() && spec.canBlock() && hook.refuses())
                    .forEach(
                            reply -> out.warn(
                                    Rule.ASYNC_CANNOT_BLOCK,
                                    hook.at(code, reply.span()),
                                    "This guard blocks nothing: a first line of {\"async\": true} sends it to the background."));
            // The exit code of quoted code is often only a test for the shell around it.
            if (code.within() == null
                    || hook.codes().stream()
                            .allMatch(other ->
                                    other.within() != null || other.exits().isEmpty())) {
                code.exits().forEach(exit -> exit(hook, code, exit));
            }
        }
        if (spec.has(EventSpec.Trait.KEEPS_WORKING) && !hook.mentions(STOP_FLAG)) {
            stopLoop(hook);
        }
    }

    private void background(Hook hook) {
        Handler handler = hook.handler();
        boolean rewakes = handler.flag("asyncRewake");
        // Waking Claude later is what asyncRewake is for, but by then a guarded call has run.
        if (hook.spec().canBlock()
                && (hook.refuses() || handler.text("onFailure").equals("block"))
                && (!rewakes
                        || hook.spec().has(EventSpec.Trait.GUARD)
                        || hook.spec().has(EventSpec.Trait.DROPS_PROMPT))) {
            String field = rewakes ? "asyncRewake" : "async";
            out.warn(
                            Rule.ASYNC_CANNOT_BLOCK,
                            hook.at(field),
                            "This guard blocks nothing: with \"" + field + "\" the action goes ahead while it runs.")
                    .edit(
                            "Run it in the foreground",
                            "The handler's refusals start to block, and Claude waits for it.",
                            false,
                            document -> hook.remove("async")
                                    .andThen(hook.remove("asyncRewake"))
                                    .apply(document));
        }
    }

    private void exit(Hook hook, Code code, Exit exit) {
        EventSpec spec = hook.spec();
        if (exit.code() == 0 || Code.REFUSAL.matcher(exit.branch()).find()) {
            return;
        }
        Site site = hook.at(code, exit.span());
        boolean failsClosed =
                hook.handler().text("onFailure").equals("block") && !spec.has(EventSpec.Trait.IGNORES_ON_FAILURE);
        if (exit.code() == 2) {
            if (spec.canBlock()
                    && spec.block() == EventSpec.Block.NOTHING
                    && !Code.REFUSAL.matcher(code.source().live()).find()) {
                out.warn(
                        Rule.CANNOT_BLOCK,
                        site,
                        "The request is not refused: exit 2 does nothing on " + spec.name()
                                + ". Reply with decision.behavior \"deny\", or guard PreToolUse.");
            }
            return;
        }
        boolean says = REFUSING.matcher(exit.branch()).find();
        boolean meansTo =
                says || (!hook.refuses() && !GIVING_UP.matcher(exit.branch()).find());
        if (meansTo
                && !failsClosed
                && spec.block() == EventSpec.Block.STOPS
                && !spec.has(EventSpec.Trait.ANY_FAILURE_STOPS)
                && !isCaught(hook, code)) {
            Findings.Entry entry = out.warn(
                    Rule.EXIT_1_DOES_NOT_BLOCK,
                    site,
                    "The action goes ahead: exit " + exit.code()
                            + " is reported as the handler's error. Only exit 2 blocks.");
            if (exit.digits() != null) {
                hook.offer(
                        entry,
                        code,
                        TextEdit.replace(exit.digits(), "2"),
                        "Exit 2",
                        "What reaches this line is now blocked.",
                        says && !GIVING_UP.matcher(exit.branch()).find());
            }
        }
    }

    /** Whether the command turns its script's failure into a block, as in {@code check.sh || exit 2}. */
    private static boolean isCaught(Hook hook, Code code) {
        return code.file() != null && hook.codes().get(0).refuses();
    }

    private void stopLoop(Hook hook) {
        for (Code code : hook.codes()) {
            Stream.concat(
                            code.exits().stream()
                                    .filter(exit -> exit.code() == 2)
                                    .map(Exit::span),
                            code.replies().stream()
                                    .filter(reply -> reply.value()
                                                    .path("decision")
                                                    .asText()
                                                    .equals("block")
                                            || reply.value()
                                                    .path(ReplySchema.SPECIFIC)
                                                    .has("additionalContext"))
                                    .map(PrintedReply::span))
                    .findFirst()
                    .ifPresent(span -> {
                        Findings.Entry entry = out.warn(
                                Rule.STOP_LOOP,
                                hook.at(code, span),
                                "Claude may be sent back to work 8 times in a row: the handler keeps the turn going, and never looks at "
                                        + STOP_FLAG + ". Exit 0 when that is true.");
                        letGo(code)
                                .ifPresent(edit -> hook.offer(
                                        entry,
                                        code,
                                        edit,
                                        "Let go the second time",
                                        "Claude may stop after one more try, even if the check still fails.",
                                        false));
                    });
        }
    }

    /** The test of the flag, for a shell script that keeps the event in a variable or does not read it. */
    private static Optional<TextEdit> letGo(Code code) {
        CodeText source = code.source();
        if (!source.isShell()) {
            return Optional.empty();
        }
        String test = "grep -q '\"" + STOP_FLAG + "\": *true'; then exit 0; fi";
        Optional<MatchResult> holder = InputRead.shellHolders(source).findFirst();
        if (holder.isPresent()) {
            return holder.filter(found -> code.file() != null)
                    .map(found -> TextEdit.insert(
                            source.lineEnd(found.end()),
                            "\nif printf %s \"$" + InputRead.name(found) + "\" | " + test));
        }
        if (source.has("\\b(jq|cat|read)\\b")) {
            return Optional.empty();
        }
        return Optional.of(
                source.text().startsWith("#!")
                        ? TextEdit.insert(source.lineEnd(0), "\nif " + test)
                        : TextEdit.insert(0, "if " + test + (code.file() == null ? "; " : "\n")));
    }
}
