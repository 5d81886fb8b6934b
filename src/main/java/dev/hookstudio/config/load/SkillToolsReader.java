package dev.hookstudio.config.load;

import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.SkillTools;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a skill's {@code allowed-tools}: a text or a list of texts, each with one rule or several. */
final class SkillToolsReader {
    private static final Pointer KEY = Pointer.of("allowed-tools");
    /** Commas and spaces part the rules, but not inside brackets. */
    private static final Pattern RULE = Pattern.compile("[^\\s,(]++(?:\\([^)]*+\\)?+)?+");

    private SkillToolsReader() {}

    /** @param inactive why Claude Code does not load the rules; null if it does */
    static SkillTools read(HookFile skill, @Nullable String inactive, Places places) {
        var lines = new Lines(skill.text());
        List<PermissionRule> rules =
                Optional.ofNullable(skill.document())
                        .flatMap(document -> document.root().at(KEY))
                        .stream()
                        .flatMap(tree -> tree.value().isArray()
                                ? tree.entries().stream().map(Tree.Child::tree)
                                : Stream.of(tree))
                        .flatMap(entry -> RULE.matcher(entry.value().asText(""))
                                .results()
                                .map(rule -> new PermissionRule(
                                        skill.source(),
                                        RuleList.ALLOW,
                                        filled(rule.group(), skill.source(), places),
                                        KEY,
                                        entry.span(),
                                        lines.line(entry.span().start()),
                                        inactive)))
                        .toList();
        return new SkillTools(rules, skill.setting("context").asText().equals("fork"));
    }

    private static String filled(String rule, Source source, Places places) {
        Map<String, String> folders = new HashMap<>(source.placeholders(places));
        source.skillFolder().ifPresent(folder -> folders.put("CLAUDE_SKILL_DIR", folder.toString()));
        String filled = rule;
        for (Map.Entry<String, String> folder : folders.entrySet()) {
            filled = filled.replace("${" + folder.getKey() + "}", folder.getValue());
        }
        return filled;
    }
}
