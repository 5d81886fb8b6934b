package dev.hookstudio.replay.diff;

import dev.hookstudio.match.CommandPattern;
import dev.hookstudio.match.IfRule;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.permission.PermissionJudge;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The calls that one permission rule covers. */
final class RuleCalls {
    /** It stands for a wildcard. No other rule is likely to name it, so a rule that was narrowed misses it. */
    private static final String FILLER = "sample";

    private final PermissionRule rule;
    private final Places places;
    private final PermissionJudge alone;

    RuleCalls(PermissionRule rule, Places places) {
        this.rule = rule;
        this.places = places;
        // As a deny rule it has the last word on every call that it covers.
        var denying = new PermissionRule(
                rule.source(), RuleList.DENY, rule.text(), rule.pointer(), rule.span(), rule.line(), null);
        this.alone =
                new PermissionJudge(Permissions.NONE.withRules(List.of(denying)), places, UnaryOperator.identity());
    }

    /** The calls that a handler's {@code if} lets through. */
    static RuleCalls ofCondition(Handler handler, Places places) {
        return new RuleCalls(
                new PermissionRule(
                        handler.source(),
                        RuleList.DENY,
                        handler.text("if"),
                        handler.pointer(),
                        handler.span(),
                        1,
                        null),
                places);
    }

    /** An edit and a command, with no mode of their own. */
    static List<HookEvent> decidedByMode(Places places) {
        return List.of(call("Write", places), call("Bash", places));
    }

    boolean covers(HookEvent call) {
        return call.name().equals("PreToolUse")
                && alone.judge(call, PermissionMode.DEFAULT, Decision.NONE).callVerdict() == CallVerdict.DENIED;
    }

    /** What tries the rule. A call that asks anyway shows an ask rule only in the mode in which nothing else asks. */
    List<HookEvent> trials() {
        return example().stream()
                .flatMap(call -> rule.list() == RuleList.ASK
                        ? Stream.of(call, call.with("permission_mode", PermissionMode.BYPASS.id()))
                        : Stream.of(call))
                .toList();
    }

    /** A call that the rule covers, in the mode in which rules count most; empty if no guess fits. */
    Optional<HookEvent> example() {
        return IfRule.parse(rule.text()).stream()
                .flatMap(this::guesses)
                .map(call -> call.with("permission_mode", PermissionMode.DEFAULT.id()))
                .filter(this::covers)
                .findFirst();
    }

    private Stream<HookEvent> guesses(IfRule parts) {
        String pattern = parts.pattern();
        String tool = parts.tool().equals("Task") ? "Agent" : filled(parts.tool());
        HookEvent call = call(tool.matches("mcp__(?!.*__).*") ? tool + "__" + FILLER : tool, places);
        if (pattern.equals("*")) {
            return Stream.of(call);
        }
        CommandPattern words = CommandPattern.of(pattern);
        String[] field = filled(pattern).split(":", 2);
        Stream<HookEvent> own = switch (tool) {
            case "Bash" ->
                Stream.of(call.withInput("command", filled(words.stem()) + (words.open() ? " " + FILLER : "")));
            case "Read", "Edit" -> paths(pattern).map(path -> call.withInput("file_path", path));
            case "WebFetch" -> Stream.of(call.withInput("url", "https://" + field[field.length - 1] + "/"));
            default -> Stream.of("subagent_type", "skill").map(name -> call.withInput(name, filled(words.stem())));
        };
        return field.length < 2 ? own : Stream.concat(own, Stream.of(call.withInput(field[0], field[1].strip())));
    }

    /** The pattern from each folder that it may start at. A bare name counts at any depth, so it is tried in a subfolder. */
    private Stream<String> paths(String pattern) {
        String path = filled(pattern.replaceFirst("/$", "/**").replace("**", "*/*"))
                .replace('?', 'x')
                .replaceAll("\\[(.)[^\\]]*+]", "$1")
                .replaceFirst("^[~.]?/+", "");
        return Stream.of(places.project().resolve(FILLER), places.project(), places.home(), places.configDir(), "")
                .map(start -> start + "/" + path);
    }

    private static String filled(String pattern) {
        return pattern.replaceAll("\\*+", FILLER);
    }

    private static HookEvent call(String tool, Places places) {
        HookEvent sample = Catalogue.sample(Catalogue.get("PreToolUse"), tool, places.project());
        var call = new HookEvent(sample.input().deepCopy().without("permission_mode"));
        return tool.equals("Bash") ? call.withInput("command", FILLER + "-command") : call;
    }
}
