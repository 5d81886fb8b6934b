package dev.hookstudio.permission;

import dev.hookstudio.model.PermissionRule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A call that was read once and held against every rule. What the matches mean is for {@link PermissionJudge} to say. */
public final class MatchedCall {
    final ToolCall call;
    final Optional<BashLine> line;
    final List<PermissionRule> denying = new ArrayList<>();
    final List<PermissionRule> askingForTool;
    /** The ask rules for its file, a field or one of its commands. */
    final List<PermissionRule> askingForPart = new ArrayList<>();

    final List<PermissionRule> askingForPipeline = new ArrayList<>();
    /** The allow rules that settle the call alone. Those for commands do not. */
    final List<PermissionRule> allowing = new ArrayList<>();

    private final RuleIndex allow;

    MatchedCall(ToolCall call, Workspace workspace, RuleIndex deny, RuleIndex ask, RuleIndex allow) {
        this.call = call;
        this.allow = allow;
        denying.addAll(deny.tool(call.tool()));
        denying.addAll(deny.file(call));
        denying.addAll(deny.input(call));
        askingForTool = ask.tool(call.tool());
        askingForPart.addAll(ask.file(call));
        askingForPart.addAll(ask.input(call));
        allowing.addAll(allow.tool(call.tool()));
        allowing.addAll(allow.file(call));
        allowing.addAll(allow.input(call));
        line = call.tool().equals("Bash") ? Optional.of(new BashLine(call, workspace)) : Optional.empty();
        line.ifPresent(bash -> {
            for (SimpleCommand command : bash.commands) {
                for (String form : RuleTexts.forDenyAndAsk(command)) {
                    denying.addAll(deny.command(form));
                    askingForPart.addAll(ask.command(form));
                }
            }
            denying.addAll(BashRules.onExactLine(bash, deny));
            for (String form : RuleTexts.ofPipeline(bash.shell)) {
                denying.addAll(deny.command(form));
                askingForPipeline.addAll(ask.command(form));
            }
            denying.addAll(BashRules.denyingFiles(bash, deny));
        });
    }

    /**
     * Every rule that matches, whether or not it is the one that decides. A rule need match only one command of a line.
     * Of the repeats in one list, only the first is returned.
     */
    public List<PermissionRule> covering() {
        Map<PermissionRule.RuleKey, PermissionRule> rules = new LinkedHashMap<>();
        List<PermissionRule> allowingPart =
                line.map(bash -> BashRules.allowingAnyPart(bash, allow)).orElse(List.of());
        for (List<PermissionRule> some :
                List.of(denying, askingForTool, askingForPart, askingForPipeline, allowing, allowingPart)) {
            some.forEach(rule -> rules.putIfAbsent(rule.key(), rule));
        }
        return List.copyOf(rules.values());
    }
}
