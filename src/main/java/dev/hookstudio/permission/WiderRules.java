package dev.hookstudio.permission;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.match.CommandPattern;
import dev.hookstudio.match.Wildcard;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Json;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the rules that match every call that a given rule matches. It fills the given rule's wildcards with a character
 * that only another wildcard can match. Where that proves nothing, it finds no rule.
 */
public final class WiderRules {
    private static final String ANYTHING = "\uE000";
    /** More folders than a pattern is likely to spell out. */
    private static final String ANY_FOLDERS = (ANYTHING + "/").repeat(15) + ANYTHING;

    private final Places places;
    private final RuleLookup lookup;
    private final boolean sandboxed;
    private final Set<PermissionRule.RuleKey> withExceptions;

    public WiderRules(Permissions permissions, Places places) {
        this.places = places;
        lookup = new RuleLookup(permissions.rules());
        sandboxed = new ClientSandbox(permissions).isOn();
        withExceptions = permissions.rules().stream()
                .filter(WiderRules::isException)
                .map(WiderRules::listOf)
                .collect(Collectors.toSet());
    }

    /** Whether it is a {@code !} rule, which takes paths out of the rules before it. */
    public static boolean isException(PermissionRule rule) {
        return rule.text().contains("(!")
                && RuleForm.parse(rule.list(), rule.text()) instanceof RuleForm.Paths paths
                && paths.exception();
    }

    /** Rules of any list and layer, equal ones included. Of the repeats in one list, only the first is returned. */
    public Stream<PermissionRule> than(PermissionRule rule) {
        var narrow = new RuleLookup.ParsedRule(rule, RuleForm.parse(rule.list(), rule.text()));
        return lookup.find(keys(narrow.form()))
                .filter(wide -> !wide.rule().equals(rule) && contains(wide, narrow))
                .map(RuleLookup.ParsedRule::rule);
    }

    public boolean contains(PermissionRule wide, PermissionRule narrow) {
        return contains(
                new RuleLookup.ParsedRule(wide, RuleForm.parse(wide.list(), wide.text())),
                new RuleLookup.ParsedRule(narrow, RuleForm.parse(narrow.list(), narrow.text())));
    }

    private static Stream<String> keys(RuleForm form) {
        Stream<String> own = form instanceof RuleForm.Commands commands
                ? RuleLookup.commandKeys(commands.pattern().stem())
                : form instanceof RuleForm.Paths paths
                        ? RuleLookup.pathKeys(List.of(paths.written().split("/", -1)))
                        : form instanceof RuleForm.Hosts hosts ? RuleLookup.hostKeys(hosts.glob()) : Stream.empty();
        return Stream.concat(RuleLookup.toolKeys(toolOf(form)), own);
    }

    private static String toolOf(RuleForm form) {
        if (form instanceof RuleForm.ToolNames tools) {
            return tools.glob();
        } else if (form instanceof RuleForm.FieldValue value) {
            return value.tool();
        } else if (form instanceof RuleForm.Unstudied other) {
            return other.tool();
        } else if (form instanceof RuleForm.Paths paths) {
            return paths.edit() ? "Edit" : "Read";
        }
        return form instanceof RuleForm.Commands ? "Bash" : form instanceof RuleForm.Hosts ? "WebFetch" : "";
    }

    private boolean contains(RuleLookup.ParsedRule wide, RuleLookup.ParsedRule narrow) {
        RuleForm form = narrow.form();
        if (form instanceof RuleForm.Nothing || isException(narrow.rule())) {
            return false;
        } else if (wide.form() instanceof RuleForm.ToolNames tools) {
            // A path rule reaches further than its tool, and Claude Code's sandbox lifts a bare ask rule for Bash.
            boolean falls = form instanceof RuleForm.Paths paths
                    ? paths.edit() || narrow.rule().list() != RuleList.ALLOW
                    : sandboxed
                            && form instanceof RuleForm.Commands
                            && wide.rule().list() == RuleList.ASK;
            return !falls && Wildcard.matches(tools.glob(), filled(toolOf(form)));
        } else if (wide.form() instanceof RuleForm.Commands outer && form instanceof RuleForm.Commands inner) {
            return commands(inner.pattern()).allMatch(outer.pattern()::covers)
                    && (!inner.pattern().isExact()
                            || decidesLine(
                                    wide.rule(), narrow.rule(), inner.pattern().stem()));
        } else if (wide.form() instanceof RuleForm.Paths outer && form instanceof RuleForm.Paths inner) {
            return !withExceptions.contains(listOf(wide.rule()))
                    && outer.edit() == inner.edit()
                    && outer.pattern().anchor() == inner.pattern().anchor()
                    && RuleIndex.base(outer.pattern(), wide.rule().source(), places)
                            .equals(RuleIndex.base(
                                    inner.pattern(), narrow.rule().source(), places))
                    && containsPaths(outer, inner);
        } else if (wide.form() instanceof RuleForm.Hosts outer && form instanceof RuleForm.Hosts inner) {
            return outer.covers(filled(inner.glob()))
                    && outer.covers(filled(inner.glob().replaceFirst("^\\*(?=\\.|$)", "*.*")));
        } else if (wide.form() instanceof RuleForm.FieldValue outer && form instanceof RuleForm.FieldValue inner) {
            return outer.tool().equals(inner.tool())
                    && outer.field().equals(inner.field())
                    && Wildcard.matches(outer.glob(), filled(inner.glob()));
        }
        return wide.rule().text().equals(narrow.rule().text());
    }

    private static Stream<String> commands(CommandPattern pattern) {
        String stem = filled(pattern.stem());
        // After another star, a final " *" needs an argument.
        return Stream.of(stem, stem + " " + ANYTHING).filter(pattern::covers).limit(pattern.open() ? 2 : 1);
    }

    /** An exact rule also allows lines that no wildcard does, such as a loop or {@code find -exec}. */
    private boolean decidesLine(PermissionRule wide, PermissionRule exact, String line) {
        return (wide.text().equals(exact.text()) && wide.list() == exact.list())
                || decidesAlone(wide, line)
                || (wide.list() == exact.list() && !decidesAlone(exact, line));
    }

    private boolean decidesAlone(PermissionRule rule, String line) {
        ObjectNode call = Json.object().put("tool_name", "Bash");
        call.putObject("tool_input").put("command", line);
        return new PermissionJudge(Permissions.NONE.withRules(List.of(rule)), places, UnaryOperator.identity())
                        .judge(new HookEvent(call), PermissionMode.DEFAULT, Decision.NONE)
                        .rule()
                != null;
    }

    private static boolean containsPaths(RuleForm.Paths wide, RuleForm.Paths narrow) {
        if (Stream.of(wide, narrow).anyMatch(paths -> paths.written().matches("(?s).*[?\\[\\\\].*"))) {
            return wide.written().equals(narrow.written())
                    && (wide.pattern().anyDepth() || !narrow.pattern().anyDepth());
        }
        String written = narrow.written().replaceFirst("^(~|\\.)/", "");
        return Stream.of(written, ANY_FOLDERS + "/" + written)
                .flatMap(path ->
                        Stream.of("", ANY_FOLDERS).map(folders -> path.replaceAll("(?<![^/])\\*\\*(?![^/])", folders)))
                .flatMap(path -> Stream.of(path, path + "/" + ANYTHING))
                .map(path -> Stream.of(filled(path).split("/", -1))
                        .filter(name -> !name.isEmpty())
                        .toList())
                .allMatch(names -> Stream.of(false, true)
                        .allMatch(folderItself -> !narrow.pattern().covers(names, List.of(), folderItself)
                                || wide.pattern().covers(names, List.of(), folderItself)));
    }

    private static String filled(String pattern) {
        return pattern.replace("*", ANYTHING);
    }

    private static PermissionRule.RuleKey listOf(PermissionRule rule) {
        return rule.withText("").key();
    }
}
