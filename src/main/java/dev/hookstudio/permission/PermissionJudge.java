package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.quote;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionSetting;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Decides what becomes of a tool call, in the order of {@link OrderStep}. One judge may serve many threads. */
public final class PermissionJudge {
    private final Permissions permissions;
    private final Workspace workspace;
    private final RuleIndex deny;
    private final RuleIndex ask;
    private final RuleIndex allow;
    private final ClientSandbox sandbox;

    /** @param realPath follows the links in a path, which need not exist. Its answers are remembered */
    public PermissionJudge(Permissions permissions, Places places, UnaryOperator<Path> realPath) {
        this.permissions = permissions;
        workspace = new Workspace(permissions, places, realPath);
        deny = new RuleIndex(RuleList.DENY, permissions.rules(), places);
        ask = new RuleIndex(RuleList.ASK, permissions.rules(), places);
        allow = new RuleIndex(RuleList.ALLOW, permissions.rules(), places);
        sandbox = new ClientSandbox(permissions);
    }

    /** The denial of a call that no hook gets to see. */
    public Optional<Ruling> beforeHooks(HookEvent event, PermissionMode mode) {
        ToolCall call = ToolCall.of(event, workspace);
        return First.of(deny.tool(call.tool()))
                .or(() -> First.of(deny.file(call)))
                .map(rule -> Ruling.denied(OrderStep.DENY_BEFORE_HOOKS, rule, mode));
    }

    /** Reads a call once, for all that is asked about it. */
    public MatchedCall match(HookEvent event) {
        return new MatchedCall(ToolCall.of(event, workspace), workspace, deny, ask, allow);
    }

    public Ruling judge(HookEvent event, PermissionMode mode, Decision ofHooks) {
        return judge(match(event), mode, ofHooks);
    }

    /** Judges the call after the hooks have run, and perhaps rewritten its input. */
    public Ruling judge(MatchedCall call, PermissionMode mode, Decision ofHooks) {
        return ofHooks == Decision.BLOCK
                ? Ruling.byHook(CallVerdict.DENIED, OrderStep.HOOK_BLOCKS, mode, "")
                : new CallSteps(call, mode).ruling(ofHooks);
    }

    /** The {@code permission_suggestions} for a call that asks. There are none where no allow rule would help. */
    public ArrayNode suggestions(MatchedCall call, Ruling asked) {
        if (asked.step() != OrderStep.ANYTHING_ELSE) {
            return PermissionSuggestions.none();
        }
        return call.line
                .map(line -> PermissionSuggestions.forCommands(
                        bash(line, asked.mode()).uncovered(), line.shell.text()))
                .orElseGet(() -> PermissionSuggestions.forTool(call.call));
    }

    private BashAllowance bash(BashLine line, PermissionMode mode) {
        return new BashAllowance(line, allow, deny.hasReadRules(), mode == PermissionMode.ACCEPT_EDITS, sandbox.isOn());
    }

    /** The steps for one call in one mode. */
    private final class CallSteps {
        private final MatchedCall matched;
        private final ToolCall call;
        private final PermissionMode mode;
        private final Optional<BashLine> line;
        private final boolean runsInSandbox;

        CallSteps(MatchedCall matched, PermissionMode mode) {
            this.matched = matched;
            this.mode = mode;
            call = matched.call;
            line = matched.line;
            runsInSandbox =
                    line.filter(bash -> sandbox.allows(call, bash, mode)).isPresent();
        }

        Ruling ruling(Decision ofHooks) {
            Ruling ruling = First.of(matched.denying)
                    .map(rule -> Ruling.denied(OrderStep.DENY_RULE, rule, mode))
                    .or(this::fence)
                    .or(() -> deferral(ofHooks))
                    .or(this::askRule)
                    .or(this::protectedPath)
                    .or(() -> hooksAnswer(ofHooks))
                    .orElseGet(this::allowanceOrMode);
            return ruling.callVerdict() == CallVerdict.DENIED
                    ? ruling
                    : doubt(ruling).orElse(ruling);
        }

        private Optional<Ruling> fence() {
            var fence = call.writes() ? PermissionSetting.BLOCK_WRITES_OUTSIDE : PermissionSetting.BLOCK_READS_OUTSIDE;
            if (call.file() == null || call.file().inside() || !permissions.has(fence)) {
                return Optional.empty();
            }
            String why = "the path is outside the working folders, and " + fence.key() + " is on";
            return Optional.of(
                    new Ruling(CallVerdict.DENIED, OrderStep.DENY_RULE, Ruling.Authority.BUILT_IN, null, mode, why));
        }

        private Optional<Ruling> deferral(Decision ofHooks) {
            String why = "a hook defers the call until the session is resumed";
            return ofHooks == Decision.DEFER
                    ? Optional.of(Ruling.byHook(CallVerdict.UNKNOWN, OrderStep.HOOK_ASKS_OR_ALLOWS, mode, why))
                    : Optional.empty();
        }

        private Optional<Ruling> askRule() {
            boolean exempt = call.tool().equals("Skill") && !isPrivilegedSkill();
            return First.of(matched.askingForTool)
                    .filter(rule -> !runsInSandbox)
                    .or(() -> First.of(matched.askingForPart))
                    .or(() -> First.of(matched.askingForPipeline)
                            .filter(rule -> !allowance().allows()))
                    .filter(rule -> !exempt)
                    .map(rule -> Ruling.asking(OrderStep.ASK_RULE, rule, mode, "an ask rule covers it"))
                    .or(() -> line.flatMap(this::asksInEveryMode)
                            .map(why -> Ruling.asking(OrderStep.ASK_RULE, null, mode, why)));
        }

        private Optional<String> asksInEveryMode(BashLine bash) {
            var fence = PermissionSetting.BLOCK_READS_OUTSIDE;
            return BashPaths.criticalRemoval(bash, workspace)
                    .map(path -> "it removes " + quote(path) + ", a critical path")
                    .or(() -> (permissions.has(fence) ? BashPaths.readOutside(bash) : Optional.<String>empty())
                            .map(path ->
                                    quote(path) + " is outside the working folders, and " + fence.key() + " is on"));
        }

        private Optional<Ruling> protectedPath() {
            return line.flatMap(BashPaths::protectedWrite)
                    .or(() -> Optional.ofNullable(call.writes() ? call.file() : null)
                            .map(Workspace.Location::protectedPart))
                    .filter(name -> !runsInSandbox)
                    .map(name -> mode == PermissionMode.BYPASS
                            ? Ruling.byMode(CallVerdict.RUNS, OrderStep.PROTECTED_PATH, mode, name + " is protected")
                            : Ruling.asking(OrderStep.PROTECTED_PATH, null, mode, name + " is protected"));
        }

        private Optional<Ruling> hooksAnswer(Decision ofHooks) {
            if (mode == PermissionMode.PLAN && call.writes() && ofHooks != Decision.ASK) {
                String why = "in plan mode neither a rule nor a hook approves an edit";
                return Optional.of(Ruling.byMode(CallVerdict.ASKS, OrderStep.ANYTHING_ELSE, mode, why));
            }
            CallVerdict verdict = ofHooks == Decision.ASK ? CallVerdict.ASKS : CallVerdict.RUNS;
            return Optional.of(Ruling.byHook(verdict, OrderStep.HOOK_ASKS_OR_ALLOWS, mode, ""))
                    .filter(any -> ofHooks != Decision.NONE);
        }

        private Ruling allowanceOrMode() {
            Allowance allowance = allowance();
            if (allowance.allows()) {
                return new Ruling(
                        CallVerdict.RUNS, OrderStep.ALLOWED, allowance.by(), allowance.rule(), mode, allowance.why());
            } else if (mode == PermissionMode.BYPASS || runsInSandbox) {
                String why = runsInSandbox ? "it runs in Claude Code's own sandbox" : "no deny or ask rule covers it";
                return Ruling.byMode(CallVerdict.RUNS, OrderStep.ANYTHING_ELSE, mode, why);
            } else if ((mode == PermissionMode.AUTO || mode == PermissionMode.PLAN)
                    && !permissions.has(PermissionSetting.NO_AUTO_MODE)) {
                return Ruling.byMode(
                        CallVerdict.UNKNOWN,
                        OrderStep.ANYTHING_ELSE,
                        mode,
                        "in " + mode.id() + " mode a model judges it");
            }
            CallVerdict verdict = allowance.status() == Allowance.Standing.IN_DOUBT
                    ? CallVerdict.UNKNOWN
                    : mode == PermissionMode.DONT_ASK ? CallVerdict.DENIED : CallVerdict.ASKS;
            return new Ruling(verdict, OrderStep.ANYTHING_ELSE, allowance.by(), null, mode, allowance.why());
        }

        private Allowance allowance() {
            return First.of(matched.allowing)
                    .map(Allowance::by)
                    .or(() -> line.map(this::ofLine))
                    .orElseGet(() -> isPrivilegedSkill()
                            ? Allowance.none("no allow rule covers it, and the skill has allowed-tools or hooks")
                            : call.withoutRule(mode, allow));
        }

        private Allowance ofLine(BashLine bash) {
            Allowance allowance = bash(bash, mode).judge();
            return sandbox.isLeftBy(call) && allowance.rule() == null
                    ? Allowance.none("no allow rule covers it, and it sets dangerouslyDisableSandbox")
                    : allowance;
        }

        private boolean isPrivilegedSkill() {
            return call.tool().equals("Skill")
                    && call.field("skill")
                            .filter(permissions.privilegedSkills()::containsKey)
                            .isPresent();
        }

        /** An unknown result if a stricter rule may apply and the studio cannot tell. */
        private Optional<Ruling> doubt(Ruling otherwise) {
            if (line.filter(BashLine::tooDeep).isPresent()) {
                String why = "the command nests too deeply, or fills in too much text, for the studio to follow";
                return Optional.of(Ruling.unknown(OrderStep.DENY_RULE, null, mode, why));
            }
            return Optional.ofNullable(deny.unobserved(call.tool()))
                    .or(() -> Optional.ofNullable(
                            otherwise.callVerdict() == CallVerdict.RUNS ? ask.unobserved(call.tool()) : null))
                    .map(rule -> Ruling.unknown(
                            rule.list() == RuleList.DENY ? OrderStep.DENY_RULE : OrderStep.ASK_RULE,
                            rule,
                            mode,
                            "it is not known whether " + rule.shown() + " covers this call"));
        }
    }
}
