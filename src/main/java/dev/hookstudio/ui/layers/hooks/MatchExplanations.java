package dev.hookstudio.ui.layers.hooks;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.match.IfRule;
import dev.hookstudio.match.Match;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Explains a matcher or an {@code if} rule while it is typed. */
final class MatchExplanations {
    private static final int SHOWN = 6;

    private MatchExplanations() {}

    static String matcher(String text, EventSpec spec) {
        var matcher = new HookMatcher(text, spec);
        boolean couldNarrow = matcher.kind() == HookMatcher.Notation.ALL
                && !spec.matcherField().isEmpty();
        String about = matcher.describe() + (couldNarrow ? ". A matcher would test " + spec.matcherField() : "") + ".";
        if (spec.values().isEmpty()
                || (matcher.kind() != HookMatcher.Notation.LIST && matcher.kind() != HookMatcher.Notation.REGEX)) {
            return about;
        }
        List<String> hits = new ArrayList<>();
        List<String> misses = new ArrayList<>();
        for (String value : Stream.concat(
                        spec.values().stream(), spec.isAboutTool() ? Catalogue.sampleTools().stream() : Stream.empty())
                .distinct()
                .toList()) {
            Match match = matcher.test(value);
            if (match.kind() == Match.Answer.UNKNOWN) {
                return match.why() + ".";
            }
            (match.hit() ? hits : misses).add(value);
        }
        return about + "\nHits: " + some(hits) + "\nMisses: " + some(misses);
    }

    /** The sample is a command for a rule about Bash, and otherwise a path. */
    static String rule(String text, String sample, EventSpec spec, Places places) {
        String tool = IfRule.parse(text).map(IfRule::tool).orElse("Bash");
        HookEvent event = Catalogue.sample(spec, tool, places.project());
        var input = Json.object().put(tool.equals("Bash") ? "command" : "file_path", sample);
        Match match = IfRule.test(text, event.with("tool_input", input), places);
        return (match.hit() ? "Runs. " : match.kind() == Match.Answer.MISS ? "Skipped. " : "") + match.why() + ".";
    }

    private static String some(List<String> values) {
        return values.isEmpty()
                ? "none that the studio knows"
                : values.stream().limit(SHOWN).collect(joining(", "))
                        + (values.size() > SHOWN ? " and " + (values.size() - SHOWN) + " more" : "");
    }
}
