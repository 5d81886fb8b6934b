package dev.hookstudio.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the settings layers say about tool calls, apart from hooks.
 *
 * @param rules every rule, active or not, highest layer first
 * @param defaultMode null if no layer sets one
 * @param settings the switches that are on
 * @param unsandboxedCommands the patterns of {@code sandbox.excludedCommands}
 * @param privilegedSkills by name, the skills that bring tools or hooks of their own, and so need permission
 */
public record Permissions(
        List<PermissionRule> rules,
        @Nullable DefaultMode defaultMode,
        List<Path> additionalDirectories,
        Set<PermissionSetting> settings,
        List<String> unsandboxedCommands,
        Map<String, SkillTools> privilegedSkills) {
    public static final Permissions NONE = new Permissions(List.of(), null, List.of(), Set.of(), List.of(), Map.of());

    /** The mode that sessions start in, and where that is written. */
    public record DefaultMode(PermissionMode mode, Source source, int line) {}

    /** The same settings with other rules. */
    public Permissions withRules(List<PermissionRule> others) {
        return new Permissions(
                others, defaultMode, additionalDirectories, settings, unsandboxedCommands, privilegedSkills);
    }

    /** With the allow rules that these skills add, for a call of the main conversation or of a subagent. */
    public Permissions withToolsOf(Set<String> skills, boolean inSubagent) {
        Stream<PermissionRule> added = skills.stream()
                .sorted()
                .flatMap(name -> Stream.ofNullable(privilegedSkills.get(name)))
                .filter(tools -> inSubagent || !tools.forked())
                .flatMap(tools -> tools.rules().stream());
        return withRules(Stream.concat(rules.stream(), added).toList());
    }

    public boolean has(PermissionSetting setting) {
        return settings.contains(setting);
    }

    /** Empty if the event names a mode that the studio does not know. */
    public Optional<PermissionMode> modeOf(HookEvent event) {
        String given = event.mode();
        return given.isEmpty()
                ? Optional.of(defaultMode == null ? PermissionMode.DEFAULT : defaultMode.mode())
                : PermissionMode.named(given);
    }
}
