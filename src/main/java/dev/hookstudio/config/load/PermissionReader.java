package dev.hookstudio.config.load;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.PermissionSetting;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.SkillTools;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads permission rules and the default mode from the settings layers. */
public final class PermissionReader {
    public static final Pointer DEFAULT_MODE = Pointer.of("permissions", "defaultMode");
    static final String MANAGED_ONLY = "allowManagedPermissionRulesOnly";

    private PermissionReader() {}

    /** The settings files are given highest precedence first. */
    static Permissions read(List<HookFile> files, List<HookFile> skills, Places places) {
        List<HookFile> loaded =
                files.stream().filter(file -> file.fatalFault().isEmpty()).toList();
        boolean managedOnly = firstFlag(loaded.stream()
                .filter(file -> file.source().layer() == Layer.MANAGED)
                .map(file -> file.setting(MANAGED_ONLY)));
        List<PermissionRule> rules = files.stream()
                .flatMap(file -> rules(file, managedOnly).stream())
                .toList();
        List<Path> folders = loaded.stream()
                .flatMap(file -> Json.texts(file.setting("permissions").path("additionalDirectories")).stream())
                .filter(folder -> !folder.contains("\0"))
                .map(folder -> (folder + "/").startsWith("~/")
                        ? places.home().resolve("." + folder.substring(1))
                        : places.project().resolve(folder))
                .map(Path::normalize)
                .toList();
        return new Permissions(
                rules,
                loaded.stream()
                        .flatMap(file -> defaultMode(file).stream())
                        .findFirst()
                        .orElse(null),
                folders,
                Stream.of(PermissionSetting.values())
                        .filter(setting -> isOn(setting, loaded))
                        .collect(toUnmodifiableSet()),
                loaded.stream()
                        .flatMap(file -> Json.texts(file.setting("sandbox").path("excludedCommands")).stream())
                        .toList(),
                privileged(skills, managedOnly, places));
    }

    /** The skills that bring tools or hooks, under each name that they answer to. */
    private static Map<String, SkillTools> privileged(List<HookFile> skills, boolean managedOnly, Places places) {
        Map<String, SkillTools> byName = new HashMap<>();
        for (HookFile skill : skills) {
            if (skill.hasValue("allowed-tools") || skill.hasValue("hooks")) {
                SkillTools tools = SkillToolsReader.read(skill, whyExcluded(skill, managedOnly), places);
                skill.source().skillNames().forEach(name -> byName.putIfAbsent(name, tools));
            }
        }
        return Map.copyOf(byName);
    }

    private static boolean isOn(PermissionSetting setting, List<HookFile> files) {
        return files.stream()
                .flatMap(file -> Stream.of(
                        file.setting(setting.section()).path(setting.key()),
                        // This one may also stand at the top.
                        setting == PermissionSetting.NO_AUTO_MODE
                                ? file.setting(setting.key())
                                : MissingNode.getInstance()))
                .filter(JsonNode::isValueNode)
                .limit(1)
                .anyMatch(value -> value.asText().equals(setting.on()));
    }

    /** One file's rules, ignoring whether Managed disables them. */
    public static List<PermissionRule> rules(HookFile file) {
        return rules(file, false);
    }

    private static List<PermissionRule> rules(HookFile file, boolean managedOnly) {
        Document document = file.document();
        if (document == null) {
            return List.of();
        }
        String inactive = file.fatalFault()
                .map(fault -> "Claude Code drops this file's rules: " + fault.cause())
                .orElse(whyExcluded(file, managedOnly));
        var lines = new Lines(file.text());
        List<PermissionRule> rules = new ArrayList<>();
        for (RuleList list : RuleList.values()) {
            boolean kept = file.setting("permissions").has(list.pointer().last().toString());
            String why = inactive != null || kept ? inactive : "Claude Code drops it, since deny or ask is not a list";
            for (Tree.Child entry : document.root()
                    .at(list.pointer())
                    .filter(tree -> tree.value().isArray())
                    .map(Tree::entries)
                    .orElse(List.of())) {
                JsonNode value = entry.tree().value();
                rules.add(new PermissionRule(
                        file.source(),
                        list,
                        Json.text(value),
                        list.pointer().then(entry.key()),
                        entry.span(),
                        lines.line(entry.span().start()),
                        why != null || value.isTextual() ? why : "A rule must be a string"));
            }
        }
        return rules;
    }

    private static @Nullable String whyExcluded(HookFile file, boolean managedOnly) {
        return managedOnly && file.source().layer() != Layer.MANAGED ? MANAGED_ONLY + " is on in Managed" : null;
    }

    /** A project's files cannot switch permissions off. */
    private static Optional<Permissions.DefaultMode> defaultMode(HookFile file) {
        boolean inProject =
                file.source().layer() == Layer.PROJECT || file.source().layer() == Layer.LOCAL;
        return Optional.ofNullable(file.document())
                .flatMap(document -> document.root().at(DEFAULT_MODE))
                .flatMap(tree -> PermissionMode.named(
                                file.setting("permissions").path("defaultMode").asText())
                        .filter(mode -> mode != PermissionMode.BYPASS || !inProject)
                        .map(mode -> new Permissions.DefaultMode(
                                mode,
                                file.source(),
                                new Lines(file.text()).line(tree.span().start()))));
    }

    private static boolean firstFlag(Stream<JsonNode> values) {
        return values.filter(JsonNode::isBoolean)
                .findFirst()
                .map(JsonNode::booleanValue)
                .orElse(false);
    }
}
