package dev.hookstudio.lint.checks.permissions;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.PermissionReader;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.LintedRules;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.Tree;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Check.Info(
        id = "misplaced-rules",
        severity = Severity.WARNING,
        title = "Permission rules stand where they are never read",
        explanation = """
        Claude Code reads rules only from `permissions.allow`, `ask` and `deny` of a settings layer. It reads neither \
        `~/.claude/settings.local.json` nor `.claudeignore`.""")
public final class MisplacedRules implements Check {
    private static final int MAX_DEPTH = 3;
    private static final Pattern RULE = Pattern.compile("(?s)[A-Z][A-Za-z]++(\\(.*\\))?|mcp__\\S++");
    private static final Pattern KEY = Pattern.compile(
            "(?i)(?:always|auto)?(?:(?<deny>deny|denie[ds]|disallow(?:ed)?|block(?:ed)?|black)|(?<ask>asks?|asked|confirm)"
                    + "|allow(?:ed|s)?|approved?|white)[_-]?(?:tools|list|rules|commands)?");

    @Override
    public void matchDocument(HookFile file, Document document, CheckContext context) {
        if (file.source().layer().isSettings()) {
            search(file, document.root(), Pointer.ROOT, context);
        }
    }

    @Override
    public void matchProject(CheckContext context) {
        context.project().strays().withRules.forEach(stray -> unread(stray.file(), stray.target(), context));
        ignoreFile(context);
    }

    private static void search(HookFile file, Tree object, Pointer place, CheckContext context) {
        for (Tree.Child entry : object.liveEntries()) {
            Pointer at = place.then(entry.key());
            JsonNode value = entry.tree().value();
            if (value.isObject() && at.steps().size() < MAX_DEPTH) {
                search(file, entry.tree(), at, context);
            } else if (value.isArray()
                    && value.valueStream().allMatch(JsonNode::isTextual)
                    && Json.texts(value).stream().anyMatch(RULE.asMatchPredicate())) {
                meantList(entry.name(), place)
                        .filter(list -> !list.pointer().equals(at))
                        .ifPresent(list -> wrongKey(Site.of(file, entry.head()), at, list, Json.texts(value), context));
            }
        }
    }

    private static Optional<RuleList> meantList(String key, Pointer place) {
        Matcher name = KEY.matcher(key);
        if (name.matches()) {
            return Optional.of(
                    name.group("deny") != null
                            ? RuleList.DENY
                            : name.group("ask") != null ? RuleList.ASK : RuleList.ALLOW);
        }
        return Words.nearest(key, List.of("allow", "ask", "deny"))
                .filter(any -> place.equals(RuleList.DENY.pointer().parent()))
                .flatMap(list -> Words.constant(RuleList.values(), list));
    }

    private static void wrongKey(Site site, Pointer at, RuleList list, List<String> rules, CheckContext context) {
        String home = "permissions." + Words.id(list);
        String written = at.steps().stream().map(Object::toString).collect(joining("."));
        context.report(
                        site,
                        "These rules do nothing: Claude Code does not read \"" + written + "\". They belong in " + home
                                + ".")
                .edit(
                        "Move them to " + home,
                        "They start to count.",
                        false,
                        document -> withoutKey(RuleEdits.addMissing(document, list, rules), at));
    }

    private static Document withoutKey(Document document, Pointer key) {
        boolean alone = !key.parent().isRoot() && document.valueAt(key.parent()).size() == 1;
        return document.remove(alone ? key.parent() : key);
    }

    private static void unread(HookFile file, Path target, CheckContext context) {
        String shown = context.places().show(target);
        List<PermissionRule> rules = PermissionReader.rules(file);
        context.report(
                        Site.of(file, Pointer.of("permissions")),
                        "These rules do nothing: Claude Code does not read "
                                + context.places().show(file.path()) + ". Move them to " + shown + ".")
                .fix("Move them to " + shown, "They start to count.", false, step -> {
                    for (RuleList list : RuleList.values()) {
                        List<String> texts = rules.stream()
                                .filter(rule -> rule.list() == list)
                                .map(PermissionRule::text)
                                .toList();
                        step.edit(target, document -> RuleEdits.addMissing(document, list, texts));
                    }
                    RuleEdits.removeAll(step, rules);
                });
    }

    private static void ignoreFile(CheckContext context) {
        Path file = context.places().project().resolve(".claudeignore");
        String text = context.view().readFailure(file).isPresent()
                ? ""
                : context.view().read(file).orElse("");
        Path settings = context.places().settings(Layer.PROJECT);
        Source source = Source.settings(Layer.PROJECT, settings);
        List<String> missing = Words.withoutBom(text)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(line -> "Read(" + line + ")")
                .filter(rule -> !isDenied(
                        new PermissionRule(source, RuleList.DENY, rule, Pointer.ROOT, Span.at(0), 1, null), context))
                .toList();
        if (missing.stream().anyMatch(rule -> !rule.startsWith("Read(!")) && !isReadByHook(context)) {
            context.report(
                            new Site(file, text, Span.at(0), null),
                            ".claudeignore hides nothing: Claude Code does not read it. Deny rules do that, such as "
                                    + missing.get(0) + ".")
                    .fix(
                            "Add " + Words.count(missing.size(), "deny rule") + " to "
                                    + context.places().show(settings),
                            "Reading and editing those files is denied.",
                            false,
                            step -> step.edit(
                                    settings, document -> RuleEdits.addMissing(document, RuleList.DENY, missing)));
        }
    }

    private static boolean isDenied(PermissionRule wanted, CheckContext context) {
        LintedRules rules = context.project().rules();
        return rules.isBeside(wanted, wanted.text())
                || rules.wider.than(wanted).anyMatch(rule -> rule.list() == RuleList.DENY);
    }

    private static boolean isReadByHook(CheckContext context) {
        Pattern name = Pattern.compile("claude-?ignore");
        return context.project().hooks().stream()
                .flatMap(hook -> hook.scripts().stream())
                .anyMatch(script -> name.matcher(script.text()).find());
    }
}
