package dev.hookstudio.permission;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of a tool call, in the order of {@link OrderStep}. One judge may serve many threads. */
public final class PermissionJudge {
    private final Workspace workspace;
    private final RuleIndex deny;
    private final RuleIndex ask;
    private final RuleIndex allow;
    private final boolean sandboxed;

    /** @param realPath follows the links in a path, which need not exist. Its answers are remembered */
    public PermissionJudge(Permissions permissions, Places places, UnaryOperator<Path> realPath) {
        workspace = new Workspace(permissions, places, realPath);
        deny = new RuleIndex(RuleList.DENY, permissions, places);
        ask = new RuleIndex(RuleList.ASK, permissions, places);
        allow = new RuleIndex(RuleList.ALLOW, permissions, places);
        sandboxed = permissions.sandboxed();
    }

    /** The denial of a call that no hook gets to see. */
    public Optional<Ruling> beforeHooks(HookEvent event, PermissionMode mode) {
        return Optional.ofNullable(denyBeforeHooks(ToolCall.of(event, workspace)))
                .map(rule -> Ruling.denied(OrderStep.DENY_BEFORE_HOOKS, rule, mode));
    }

    /** Judges the call after the hooks have run, and perhaps rewritten its input. */
    public Ruling judge(HookEvent event, PermissionMode mode, Decision ofHooks) {
        if (ofHooks == Decision.BLOCK) {
            return Ruling.byHook(CallVerdict.DENIED, OrderStep.HOOK_BLOCKS, mode, "");
        }
        ToolCall call = ToolCall.of(event, workspace);
        BashLine line = call.tool().equals("Bash") ? new BashLine(call, workspace) : null;
        PermissionRule denies = denyBeforeHooks(call);
        denies = denies != null ? denies : restricts(deny, call, line);
        denies = denies != null || line == null ? denies : deniesFile(line, true);
        if (denies != null) {
            return Ruling.denied(OrderStep.DENY_RULE, denies, mode);
        }
        Ruling ruling = afterDenyRules(call, line, mode, ofHooks);
        return ruling.callVerdict() == CallVerdict.DENIED
                ? ruling
                : Objects.requireNonNullElse(doubt(call, line, ruling), ruling);
    }

    private Ruling afterDenyRules(ToolCall call, @Nullable BashLine line, PermissionMode mode, Decision ofHooks) {
        if (ofHooks == Decision.DEFER) {
            String why = "a hook defers the call until the session is resumed";
            return Ruling.byHook(CallVerdict.UNKNOWN, OrderStep.HOOK_ASKS_OR_ALLOWS, mode, why);
        }
        PermissionRule asks = ask.tool(call.tool());
        asks = asks != null ? asks : call.pathRule(ask);
        asks = asks != null ? asks : restricts(ask, call, line);
        if (asks != null) {
            return Ruling.asking(OrderStep.ASK_RULE, asks, mode, "an ask rule covers it");
        }
        Optional<String> critical = Optional.ofNullable(line).flatMap(this::criticalPath);
        if (critical.isPresent()) {
            String why = "it removes " + BashAllowance.quote(critical.get()) + ", a critical path";
            return Ruling.asking(OrderStep.ASK_RULE, null, mode, why);
        }
        String protectedName = line != null
                ? protectedWrite(line)
                : call.writes() && call.file() != null ? call.file().protectedPart() : null;
        if (protectedName != null) {
            String why = protectedName + " is protected";
            return mode == PermissionMode.BYPASS
                    ? Ruling.byMode(CallVerdict.RUNS, OrderStep.PROTECTED_PATH, mode, why)
                    : Ruling.asking(OrderStep.PROTECTED_PATH, null, mode, why);
        }
        if (ofHooks != Decision.NONE) {
            return Ruling.byHook(
                    ofHooks == Decision.ASK ? CallVerdict.ASKS : CallVerdict.RUNS,
                    OrderStep.HOOK_ASKS_OR_ALLOWS,
                    mode,
                    "");
        }
        Allowance allowance = allowance(call, line, mode);
        return allowance.status() == Allowance.Standing.ALLOWED
                ? new Ruling(
                        CallVerdict.RUNS, OrderStep.ALLOWED, allowance.by(), allowance.rule(), mode, allowance.why())
                : anythingElse(allowance, line != null, mode);
    }

    private @Nullable PermissionRule denyBeforeHooks(ToolCall call) {
        PermissionRule rule = deny.tool(call.tool());
        rule = rule != null ? rule : call.pathRule(deny);
        return rule == null && call.writes() && call.file() != null
                ? deny.read(call.file(), call.workingFolder(), false)
                : rule;
    }

    private static @Nullable PermissionRule restricts(RuleIndex rules, ToolCall call, @Nullable BashLine line) {
        PermissionRule rule = rules.input(call);
        for (int i = 0; line != null && rule == null && i < line.commands.size(); i++) {
            rule = line.commands.get(i).restrictedBy(rules);
        }
        return rule;
    }

    /**
     * A deny rule that matches a file that the line uses.
     *
     * @param reached true for the programs that path rules are known to cover, false for all others
     */
    private @Nullable PermissionRule deniesFile(BashLine line, boolean reached) {
        for (SimpleCommand.FileUse file : line.files().toList()) {
            Workspace.Location location = file.location();
            if (location == null || file.reached() != reached || file.word().hasGlob()) {
                continue;
            }
            PermissionRule rule = file.reads() ? deny.read(location, line.workingFolder, true) : null;
            rule = rule == null && file.writes() ? deny.edit(location, line.workingFolder, true) : rule;
            if (rule != null) {
                return rule;
            }
        }
        return null;
    }

    /** An unknown result if a stricter rule may apply and the studio cannot tell; else null. */
    private @Nullable Ruling doubt(ToolCall call, @Nullable BashLine line, Ruling otherwise) {
        if (line != null && line.tooDeep()) {
            String why = "the command nests too deeply, or fills in too much text, for the studio to follow";
            return Ruling.unknown(OrderStep.DENY_RULE, null, otherwise.mode(), why);
        }
        PermissionRule rule = line != null ? deniesFile(line, false) : deny.unobserved(call.tool());
        rule = rule == null && otherwise.callVerdict() == CallVerdict.RUNS ? ask.unobserved(call.tool()) : rule;
        if (rule == null) {
            return null;
        }
        OrderStep step = rule.list() == RuleList.DENY ? OrderStep.DENY_RULE : OrderStep.ASK_RULE;
        String applies = line != null ? " reaches the files of this program" : " covers this call";
        return Ruling.unknown(step, rule, otherwise.mode(), "it is not known whether " + rule.text() + applies);
    }

    private Optional<String> criticalPath(BashLine line) {
        return line.commands.stream()
                .filter(command -> command.program().removes)
                .flatMap(command -> command.files().stream())
                .filter(file -> !file.redirected()
                        && file.location() != null
                        && workspace.isCritical(file.location(), line.workingFolder))
                .map(file -> file.word().text())
                .findFirst();
    }

    private static @Nullable String protectedWrite(BashLine line) {
        return line.files()
                .map(file -> file.writes() && file.location() != null
                        ? file.location().protectedPart()
                        : null)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private Allowance allowance(ToolCall call, @Nullable BashLine line, PermissionMode mode) {
        String tool = call.tool();
        PermissionRule rule = allow.tool(tool);
        rule = rule != null ? rule : call.pathRule(allow);
        rule = rule != null ? rule : allow.input(call);
        if (rule != null) {
            return Allowance.by(rule);
        }
        if (line != null) {
            return new BashAllowance(line, allow, mode).judge();
        }
        if (call.reads() || call.writes()) {
            return fileAllowance(call, mode);
        }
        if (!BuiltIns.NEED_PERMISSION.contains(tool) && !tool.startsWith(BuiltIns.MCP)) {
            return Allowance.free(tool + " needs no permission");
        }
        if (BuiltIns.OTHER_SHELLS.contains(tool) || allow.unobserved(tool) != null) {
            return Allowance.doubt("it is not known how Claude Code judges the input of " + tool);
        }
        if (tool.equals("WebFetch")) {
            return BuiltIns.mayBeDocumentation(call.host())
                    ? Allowance.doubt(call.host() + " may be on Claude Code's unpublished list of documentation sites")
                    : Allowance.none("no allow rule covers it, and only documentation sites need none");
        }
        return Allowance.none("no allow rule covers it");
    }

    private static Allowance fileAllowance(ToolCall call, PermissionMode mode) {
        if (call.file() == null) {
            return Allowance.doubt("the call names no valid path");
        }
        if (!call.file().inside()) {
            return Allowance.none("the path is outside the working folders");
        }
        if (call.reads()) {
            return Allowance.free("it reads inside the working folders");
        }
        return mode == PermissionMode.ACCEPT_EDITS
                ? Allowance.acceptedEdit()
                : Allowance.none("no allow rule covers it");
    }

    private Ruling anythingElse(Allowance allowance, boolean bash, PermissionMode mode) {
        if (mode == PermissionMode.BYPASS) {
            return Ruling.byMode(CallVerdict.RUNS, OrderStep.ANYTHING_ELSE, mode, "no deny or ask rule covers it");
        }
        if (mode == PermissionMode.AUTO || mode == PermissionMode.PLAN) {
            return Ruling.byMode(
                    CallVerdict.UNKNOWN, OrderStep.ANYTHING_ELSE, mode, "in " + mode.id() + " mode a model judges it");
        }
        if (bash && sandboxed) {
            String why = "Claude Code's own sandbox is on, and may run it without asking";
            return Ruling.unknown(OrderStep.ANYTHING_ELSE, null, mode, why);
        }
        CallVerdict result = allowance.status() == Allowance.Standing.IN_DOUBT
                ? CallVerdict.UNKNOWN
                : mode == PermissionMode.DONT_ASK ? CallVerdict.DENIED : CallVerdict.ASKS;
        return new Ruling(result, OrderStep.ANYTHING_ELSE, allowance.by(), null, mode, allowance.why());
    }
}
