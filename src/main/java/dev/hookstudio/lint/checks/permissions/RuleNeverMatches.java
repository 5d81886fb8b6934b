package dev.hookstudio.lint.checks.permissions;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.PermissionReader;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.permission.RuleExplanation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

@Check.Info(
        id = "rule-never-matches",
        severity = Severity.WARNING,
        fixesInPlace = true,
        title = "A permission rule never matches",
        explanation = """
        It denies, asks or allows nothing. A path belongs in `Read(…)` or `Edit(…)`, and an absolute one begins with \
        `//`. `WebFetch` needs `domain:`, `:*` counts only at the end, and an allow rule must name its MCP server.""")
public final class RuleNeverMatches implements Check {
    /** A path into a home folder with one leading slash, which makes it relative to the project. */
    private static final Pattern HOME_PATH = Pattern.compile("(Read|Edit)\\((/(home|Users)/[^/*]++/.*)\\)");

    @Override
    public void matchFile(HookFile file, CheckContext context) {
        if (!file.source().layer().isSettings()) {
            return;
        }
        List<PermissionRule> rules = PermissionReader.rules(file).stream()
                .filter(PermissionRule::isActive)
                .toList();
        Map<RuleList, Set<String>> byList = rules.stream()
                .collect(Collectors.groupingBy(
                        PermissionRule::list, Collectors.mapping(PermissionRule::text, Collectors.toSet())));
        for (PermissionRule rule : rules) {
            RuleExplanation explained = RuleExplanation.of(rule, context.places());
            Site site = Site.of(file, rule.span());
            Optional<String> twin = explained.meant().filter(byList.getOrDefault(rule.list(), Set.of())::contains);
            if (twin.isPresent()) {
                context.report(
                                Severity.HINT,
                                site,
                                "Nothing is lost: this rule never matches, but " + twin.get() + " does its work.")
                        .edit("Delete it", "", false, document -> RuleEdits.remove(document, rule.pointer()));
            } else if (explained.neverMatches().isPresent()) {
                PendingFinding finding =
                        report(rule, site, explained.neverMatches().get(), context);
                // A fix that would allow more is never applied without a review.
                explained
                        .meant()
                        .ifPresent(meant -> offer(finding, rule, meant, rule.list() != RuleList.ALLOW, context));
            } else {
                homePath(rule, site, context);
            }
        }
    }

    /** The path may name a teammate's home, so it counts as absolute only if the project has no such folder. */
    private static void homePath(PermissionRule rule, Site site, CheckContext context) {
        Matcher path = HOME_PATH.matcher(rule.text());
        Path base = rule.source().layer() == Layer.USER
                ? context.places().configDir()
                : context.places().project();
        if (path.matches() && !context.view().isFolder(base.resolve(path.group(3)))) {
            String meant = path.group(1) + "(/" + path.group(2) + ")";
            offer(
                    report(
                            rule,
                            site,
                            "One leading slash starts at " + base + ", which has no folder " + path.group(3)
                                    + ". An absolute path needs two: " + meant + ".",
                            context),
                    rule,
                    meant,
                    false,
                    context);
        }
    }

    private static PendingFinding report(PermissionRule rule, Site site, String why, CheckContext context) {
        String consequence = switch (rule.list()) {
            case DENY -> "This rule denies nothing. ";
            case ASK -> "This rule never makes Claude Code ask. ";
            case ALLOW -> "This rule allows nothing. ";
        };
        return context.report(site, consequence + why);
    }

    private static void offer(
            PendingFinding finding, PermissionRule rule, String meant, boolean certain, CheckContext context) {
        finding.edit(
                "Change it to " + meant,
                RuleExplanation.of(rule.list(), meant, rule.source(), context.places())
                        .covers(),
                certain,
                document -> document.set(rule.pointer(), TextNode.valueOf(meant)));
    }
}
