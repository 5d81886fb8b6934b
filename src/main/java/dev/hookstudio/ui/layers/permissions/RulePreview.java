package dev.hookstudio.ui.layers.permissions;

import dev.hookstudio.config.RealPaths;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.permission.PermissionJudge;
import dev.hookstudio.permission.RuleExplanation;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.List;

/**
 * What a permission rule covers, and the outcome of a sample call that the user types.
 *
 * @param prompt what to type in order to try it
 */
record RulePreview(String explanation, String prompt, String result) {
    /** The part of a tool's input that the user types. */
    private record Sample(String field, String prompt) {}

    private static final Sample TOOL = new Sample("", "A tool's name to try the rule on");

    static RulePreview of(PermissionRule rule, String typed, EffectiveConfig config) {
        String tool = rule.text().replaceFirst("(?s)\\(.*", "").strip().replaceFirst("^Task$", "Agent");
        Sample sample = switch (tool) {
            case "", "Bash" -> new Sample("command", "A command to try the rule on");
            case "Read", "Edit", "Write" -> new Sample("file_path", "A path to try the rule on");
            case "WebFetch" -> new Sample("url", "A URL to try the rule on");
            case "Agent" -> new Sample("subagent_type", "A subagent's name to try the rule on");
            case "Skill" -> new Sample("skill", "A skill's name to try the rule on");
            default -> TOOL;
        };
        if (tool.isEmpty()) {
            String hint = "Name a tool, and in brackets the commands, paths or hosts that the rule is for.";
            return new RulePreview(hint, sample.prompt(), "");
        }
        String explanation = RuleExplanation.of(rule, config.places()).covers();
        if (typed.isBlank()) {
            return new RulePreview(explanation, sample.prompt(), "");
        }
        String called = sample.equals(TOOL) ? typed.strip() : tool;
        var input = sample.equals(TOOL) ? Json.object() : Json.object().put(sample.field(), typed);
        HookEvent call = Catalogue.sample(
                        Catalogue.get("PreToolUse"), called, config.places().project())
                .with("tool_input", input);
        return new RulePreview(explanation, sample.prompt(), alone(rule, call, config) + "\n" + together(call, config));
    }

    private static String alone(PermissionRule rule, HookEvent call, EffectiveConfig config) {
        Permissions only = config.permissions().withRules(List.of(rule));
        Ruling ruling = judge(only, config.places(), call, PermissionMode.DEFAULT);
        return ruling.callVerdict() == CallVerdict.UNKNOWN
                ? "The studio cannot tell: " + ruling.why() + "."
                : ruling.rule() == null ? "This rule does not decide it." : "This rule covers it.";
    }

    private static String together(HookEvent call, EffectiveConfig config) {
        Permissions.DefaultMode set = config.permissions().defaultMode();
        Ruling ruling =
                judge(config.permissions(), config.places(), call, set == null ? PermissionMode.DEFAULT : set.mode());
        PermissionRule by = ruling.rule();
        String callVerdict = switch (ruling.callVerdict()) {
            case RUNS -> "it runs";
            case ASKS -> "it asks";
            case DENIED -> "it is denied";
            case UNKNOWN -> "the outcome is unknown";
        };
        String why = by != null && ruling.callVerdict() != CallVerdict.UNKNOWN
                ? ", by " + Words.brief(by.shown(), 80) + " in " + by.source().title()
                : ": " + ruling.why();
        return "With all rules, in " + ruling.mode().id() + " mode and without hooks, " + callVerdict + why + ".";
    }

    private static Ruling judge(Permissions permissions, Places places, HookEvent call, PermissionMode mode) {
        return new PermissionJudge(permissions, places, new RealPaths()).judge(call, mode, Decision.NONE);
    }
}
