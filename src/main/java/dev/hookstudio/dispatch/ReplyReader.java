package dev.hookstudio.dispatch;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.EventSpec.Trait;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one handler's exit code and output as Claude Code does. */
public final class ReplyReader {
    private static final int MAX_CONTEXT = 10_000;
    private static final int PREVIEW = 2_000;

    private final Handler handler;
    private final HookEvent event;
    private final EventSpec spec;
    private final Execution execution;
    private final boolean background;
    private final Stdout stdout;

    private final List<String> context = new ArrayList<>();
    private int cut;
    private final List<String> toUser = new ArrayList<>();
    private final List<String> later = new ArrayList<>();
    private Reply.Result result = Reply.Result.OK;
    private Decision decision = Decision.NONE;
    private String effect = "";
    private String remark = "";
    private String reason = "";
    private boolean halts;
    private @Nullable JsonNode updatedInput;

    private ReplyReader(Handler handler, HookEvent event, EventSpec spec, Execution execution) {
        this.handler = handler;
        this.event = event;
        this.spec = spec;
        this.execution = execution;
        String text = execution.ending() == Execution.Ending.ANSWERED ? Stdout.trimmed(execution.stdout()) : "";
        Optional<String> afterAsync =
                handler.type() == HandlerType.COMMAND ? Stdout.afterAsyncLine(text) : Optional.empty();
        this.background = handler.isAsync() || afterAsync.isPresent();
        this.stdout = Stdout.read(afterAsync.orElse(text), spec);
    }

    public static Reply read(Handler handler, HookEvent event, EventSpec spec, Execution execution) {
        return new ReplyReader(handler, event, spec, execution).read();
    }

    private Reply read() {
        int exit = requireNonNullElse(execution.exitCode(), 0);
        if (execution.ending() == Execution.Ending.TIMED_OUT) {
            fail(Reply.Result.TIMEOUT, "timed out", "");
        } else if (execution.ending() == Execution.Ending.FAILED) {
            fail(Reply.Result.ERROR, "failed", execution.note());
        } else if (handler.type().asksModel()) {
            verdict(stdout.json());
        } else if (background) {
            readBackground(exit);
        } else {
            readAnswer(exit);
        }
        if (spec.has(Trait.ANY_FAILURE_STOPS)
                && !background
                && !handler.type().asksModel()
                && decision != Decision.BLOCK
                && !givesPath()) {
            effect = "";
            block("The hook gave no path for the worktree.");
        }
        return new Reply(
                result,
                effect.isEmpty() ? defaultEffect() : effect,
                remark,
                decision,
                reason,
                halts,
                nonEmpty(context),
                cut,
                nonEmpty(toUser),
                nonEmpty(later),
                updatedInput,
                stdout);
    }

    private String defaultEffect() {
        if (decision != Decision.NONE) {
            return Words.id(decision);
        }
        if (halts || updatedInput != null) {
            return halts ? "ends the turn" : "rewrites input";
        }
        return nonEmpty(context).isEmpty() ? Reply.NO_EFFECT : "adds context";
    }

    private boolean givesPath() {
        String path = stdout.accepted()
                .path(ReplySchema.SPECIFIC)
                .path("worktreePath")
                .asText();
        return handler.type() == HandlerType.HTTP ? !path.isEmpty() : stdout.shape() != Stdout.Shape.EMPTY;
    }

    private void addContext(String text) {
        cut = text.length() <= MAX_CONTEXT ? cut : text.length();
        context.add(
                text.length() <= MAX_CONTEXT
                        ? text
                        : "[The path of a file with all " + text.length() + " characters, and their start:]\n"
                                + text.substring(0, text.offsetByCodePoints(0, PREVIEW)));
    }

    private void readAnswer(int exit) {
        JsonNode json = stdout.accepted();
        String stderr = execution.stderr().strip();
        readFields(json, json.path(ReplySchema.SPECIFIC));
        // A reply that blocks keeps stderr from Claude, even if it gives no reason of its own.
        boolean denies = decision == Decision.BLOCK;
        Optional<String> excuse = exit == 2 ? ExcusedExit.guessedFrom(handler, spec, stdout, stderr) : Optional.empty();
        if (json.path("decision").asText().equals("block")) {
            block(denies && !reason.isEmpty() ? reason : json.path("reason").asText());
        } else if (excuse.isPresent()) {
            fail(Reply.Result.ERROR, "error", "");
            remark = decision == Decision.BLOCK ? "" : excuse.get();
        } else if (exit == 2 || (exit != 0 && spec.has(Trait.ANY_FAILURE_STOPS))) {
            block(denies ? reason : stderr);
        } else if (stdout.shape() == Stdout.Shape.FAILED) {
            fail(Reply.Result.ERROR, "invalid reply", stdout.problem());
        } else if (exit != 0 && stdout.shape() != Stdout.Shape.VALID) {
            fail(Reply.Result.ERROR, "error", stderr.isEmpty() ? "exit " + exit : "");
        } else if (stdout.shape() == Stdout.Shape.PLAIN && spec.has(Trait.STDOUT_IS_CONTEXT)) {
            addContext(stdout.text());
        }
        if (spec.has(Trait.KEEPS_WORKING) && !nonEmpty(context).isEmpty()) {
            decide(Decision.BLOCK, reason);
        }
        refuseBrokenRewrite();
    }

    private void refuseBrokenRewrite() {
        if (updatedInput == null
                || spec.outputField("updatedInput").isEmpty()
                || decision == Decision.BLOCK
                || decision == Decision.DEFER) {
            return;
        }
        Catalogue.lostInRewrite(event, updatedInput).ifPresent(field -> {
            remark = "Its updatedInput replaces the whole input and has no text in " + field
                    + ", so Claude Code refuses the call";
            decide(Decision.BLOCK, "The hook's updatedInput is not valid: " + field + " must be text.");
        });
    }

    private void readFields(JsonNode json, JsonNode specific) {
        if (spec.has(Trait.UNHEARD)) {
            return;
        }
        Function<String, JsonNode> own =
                name -> spec.outputField(name).isPresent() ? specific.path(name) : MissingNode.getInstance();
        toUser.add(json.path("systemMessage").asText());
        boolean stops = !json.path("continue").asBoolean(true);
        if (stops && spec.has(Trait.HALTS)) {
            halts = true;
            toUser.add(json.path("stopReason").asText());
        }
        addContext(own.apply("additionalContext").asText());
        JsonNode output = own.apply("updatedToolOutput");
        boolean mcp = event.tool().startsWith("mcp__");
        if (!output.isMissingNode() && (mcp || Catalogue.fitsResponse(event, output))) {
            context.add(Json.text(output));
        } else if (mcp) {
            context.add(Json.text(own.apply("updatedMCPToolOutput")));
        }
        if (json.path("decision").asText().equals("approve")
                && spec.outputField("permissionDecision").isPresent()) {
            decide(Decision.ALLOW, json.path("reason").asText());
        }
        Decision.named(own.apply("permissionDecision").asText())
                .ifPresent(given -> decide(
                        spec.has(Trait.ALLOW_OR_STOP) && given != Decision.ALLOW ? Decision.BLOCK : given,
                        own.apply("permissionDecisionReason")
                                .asText(json.path("reason").asText())));
        if (stops && spec.has(Trait.ALLOW_OR_STOP) && decision != Decision.BLOCK) {
            decide(Decision.BLOCK, json.path("stopReason").asText());
        }
        JsonNode permission = own.apply("decision");
        Decision.named(permission.path("behavior").asText()).ifPresent(given -> {
            decide(given, permission.path("message").asText());
            halts = given == Decision.BLOCK && permission.path("interrupt").booleanValue();
        });
        if (own.apply("action").asText().equals("decline")) {
            decide(Decision.BLOCK, json.path("reason").asText());
        }
        JsonNode rewritten = permission.isObject() ? permission.path("updatedInput") : own.apply("updatedInput");
        updatedInput = rewritten.isObject() ? rewritten : null;
    }

    private void verdict(JsonNode verdict) {
        if (verdict.path("ok").booleanValue()
                || (verdict.path("impossible").booleanValue() && spec.has(Trait.KEEPS_WORKING))) {
            return;
        }
        String why = verdict.path("reason").asText();
        halts = handler.type() == HandlerType.PROMPT
                && spec.has(Trait.PROMPT_HALTS)
                && !handler.flag("continueOnBlock");
        // The turn is over, so only the user learns why.
        toUser.add(halts ? why : "");
        block(halts ? "" : why);
    }

    private void readBackground(int exit) {
        effect = "background";
        JsonNode json = stdout.accepted();
        later.add(json.path(ReplySchema.SPECIFIC).path("additionalContext").asText());
        later.add(json.path("systemMessage").asText());
        String stderr = execution.stderr().strip();
        if (exit == 2 && handler.flag("asyncRewake")) {
            later.add(stderr.isEmpty() ? stdout.text() : stderr);
        } else if (exit == 2 && !handler.isAsync()) {
            later.add(stderr);
        }
    }

    private void block(String why) {
        // Policy settings apply whatever a ConfigChange hook says.
        EventSpec.BlockEffect block =
                event.text("source").equals("policy_settings") ? EventSpec.BlockEffect.NOTHING : spec.block();
        switch (block) {
            case STOPS -> decide(Decision.BLOCK, why);
            case FEEDBACK -> {
                result = Reply.Result.BLOCKING;
                effect = "feedback";
                reason = why;
            }
            case ERROR -> report(Reply.Result.ERROR, "error", why);
            case NOTHING -> effect = decision == Decision.NONE ? "cannot block here" : "";
        }
    }

    private void decide(Decision given, String why) {
        decision = given;
        reason = why;
        result = given == Decision.BLOCK ? Reply.Result.BLOCKING : Reply.Result.OK;
    }

    private void fail(Reply.Result kind, String what, String detail) {
        String stderr = kind == Reply.Result.TIMEOUT ? "" : execution.stderr().strip();
        String why = (detail + "\n" + stderr).strip();
        boolean blocks = handler.text("onFailure").equals("block")
                && !handler.type().asksModel()
                && !background
                && !spec.has(Trait.IGNORES_ON_FAILURE);
        if (!blocks || !(spec.canBlock() || spec.block() == EventSpec.BlockEffect.FEEDBACK)) {
            report(kind, what, why);
            return;
        }
        String message = "The hook failed (" + what + ") and has onFailure: block. " + why;
        if (spec.block() == EventSpec.BlockEffect.NOTHING) {
            decide(Decision.BLOCK, message.strip());
        } else {
            block(message.strip());
        }
        effect = what + (decision == Decision.BLOCK ? ", blocks" : ", feedback");
        result = kind == Reply.Result.TIMEOUT ? kind : result;
    }

    private void report(Reply.Result kind, String what, String why) {
        result = kind;
        effect = what + ", ignored";
        if (kind == Reply.Result.ERROR) {
            toUser.add((spec.name() + " hook error: " + why).strip());
        }
    }

    private static List<String> nonEmpty(List<String> all) {
        return all.stream().filter(text -> !text.isEmpty()).toList();
    }
}
