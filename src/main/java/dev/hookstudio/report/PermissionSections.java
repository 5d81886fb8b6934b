package dev.hookstudio.report;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.permission.OrderStep;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The guide's sections on what decides a tool call besides hooks: the order, the default mode and the rules. */
final class PermissionSections {
    private record RuleGroup(RuleList list, Source source, boolean active) {}

    private PermissionSections() {}

    static List<Page.Section> of(Permissions permissions, Places places, Shareable shareable) {
        return List.of(
                new Page.Section(
                        "Will a call run",
                        "Hooks are one voice of three: permission rules and the permission mode have theirs. A tool call runs, asks the user, or is denied.",
                        List.of(order(), mode(permissions.defaultMode(), places))),
                new Page.Section(
                        "Permission rules",
                        "The rules of all layers add up. Deny wins over ask, and ask over allow, whichever layer each is in.",
                        permissions.rules().stream()
                                .sorted(Comparator.comparing((PermissionRule rule) -> !rule.isActive())
                                        .thenComparing(PermissionRule::list))
                                .collect(Collectors.groupingBy(
                                        rule -> new RuleGroup(rule.list(), rule.source(), rule.isActive()),
                                        LinkedHashMap::new,
                                        Collectors.toList()))
                                .entrySet()
                                .stream()
                                .map(group -> rules(group.getKey(), group.getValue(), places, shareable))
                                .toList()));
    }

    private static Page.Card order() {
        return new Page.Card(
                null,
                "The order",
                "The first of these that applies decides",
                "Where the result is to ask, PermissionRequest hooks answer before the user does.",
                Stream.of(OrderStep.values())
                        .map(step -> Page.Fact.words(OutcomeText.title(step), OrderFacts.explained(step)))
                        .toList());
    }

    private static Page.Card mode(Permissions.@Nullable DefaultMode set, Places places) {
        PermissionMode mode = set == null ? PermissionMode.DEFAULT : set.mode();
        String meaning = switch (mode) {
            case DEFAULT -> "The user is asked about each call that needs permission and that nothing allows.";
            case ACCEPT_EDITS ->
                "Writes inside the working folders run. The user is asked about other calls that need permission and that nothing allows.";
            case PLAN, AUTO -> "A model judges the calls that no rule and no hook decides.";
            case DONT_ASK -> "A call that needs permission and that nothing allows is denied, without a question.";
            case BYPASS -> "A call runs unless a hook or a rule denies it or has the user asked.";
        };
        return new Page.Card(
                null,
                "Default mode",
                mode.id(),
                meaning + " A session can be switched to another mode.",
                List.of(Page.Fact.words(
                        "Set in",
                        set == null
                                ? "None of these settings, so it is Claude Code's own default"
                                : set.source().title() + ": "
                                        + places.show(set.source().file()) + ", line " + set.line())));
    }

    private static Page.Card rules(RuleGroup group, List<PermissionRule> rules, Places places, Shareable shareable) {
        Signal tone = switch (group.list()) {
            case DENY -> Signal.BLOCK;
            case ASK -> Signal.ASK;
            case ALLOW -> Signal.ALLOW;
        };
        String list = Words.id(group.list());
        return new Page.Card(
                group.active() ? tone : Signal.NONE,
                group.active() ? Words.capital(list) : "Not loaded",
                Words.count(rules.size(), list + " rule") + " in "
                        + group.source().title(),
                "From " + places.show(group.source().file()),
                rules.stream()
                        .flatMap(rule -> Stream.of(
                                Page.Fact.code("Line " + rule.line(), shareable.rule(rule)),
                                Page.Fact.words("Why", requireNonNullElse(rule.inactive(), ""))))
                        .toList());
    }
}
