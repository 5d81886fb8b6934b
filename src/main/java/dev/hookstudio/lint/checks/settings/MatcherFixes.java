package dev.hookstudio.lint.checks.settings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.checks.BuiltInTools;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.match.Match;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Layer;
import dev.hookstudio.text.Document;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the checks on matchers share: the values that a matcher may name, and fixes for it. */
final class MatcherFixes {
    private static final String RUNS_MORE = "The group's handlers run where they did not, and may block.";
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*+");
    static final Pattern PERMISSION_RULE = Pattern.compile("(?<![\\w(])([A-Z]\\w*+)\\([^()]*+\\)");

    private MatcherFixes() {}

    static List<String> known(Hook hook, Configuration config) {
        if (hook.spec().isAboutTool()) {
            return BuiltInTools.NAMES;
        }
        return Stream.concat(
                        hook.spec().values().stream(),
                        hook.spec().matcherField().equals("agent_type")
                                ? config.owners(Layer.AGENT).stream()
                                : Stream.empty())
                .toList();
    }

    static boolean missesAll(String text, EventSpec spec, List<String> known) {
        var matcher = new HookMatcher(text, spec);
        return known.stream().allMatch(value -> matcher.test(value).kind() == Match.Answer.MISS);
    }

    static String recased(String text, List<String> known) {
        return WORD.matcher(text)
                .replaceAll(word -> Matcher.quoteReplacement(known.stream()
                        .filter(word.group()::equalsIgnoreCase)
                        .findFirst()
                        .orElse(word.group())));
    }

    static void offer(PendingFinding finding, Hook hook, String matcher, boolean certain) {
        boolean works = new HookMatcher(matcher, hook.spec()).kind() != HookMatcher.Notation.INVALID
                && (matcher.contains("mcp")
                        || !hook.spec().isAboutTool()
                        || !missesAll(matcher, hook.spec(), BuiltInTools.NAMES));
        if (works && !matcher.equals(hook.handler().matcher())) {
            finding.edit("Change it to " + matcher, RUNS_MORE, certain, hook.setMatcher(matcher));
        }
    }

    /** Offers to move a matcher that is one permission rule to where such a rule works. */
    static boolean offerIf(PendingFinding finding, Hook hook) {
        String text = hook.handler().matcher();
        Matcher rule = PERMISSION_RULE.matcher(text);
        JsonNode handlers =
                requireNonNull(hook.file().document()).valueAt(hook.group().then("hooks"));
        if (!hook.spec().isAboutTool()
                || !rule.matches()
                || text.contains("|")
                || !BuiltInTools.NAMES.contains(rule.group(1))
                || !handlers.valueStream().allMatch(handler -> handler.isObject() && !handler.has("if"))) {
            return false;
        }
        finding.edit(
                "Match " + rule.group(1) + ", and move the rule to \"if\"",
                RUNS_MORE,
                text.contains("*") && !text.contains(".*"),
                document -> {
                    Document changed =
                            HookEdits.setMatcher(document, hook.handler().pointer(), rule.group(1));
                    for (int i = 0; i < handlers.size(); i++) {
                        changed = changed.set(hook.group().then("hooks", i, "if"), TextNode.valueOf(text));
                    }
                    return changed;
                });
        return true;
    }
}
