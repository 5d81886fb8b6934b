package dev.hookstudio.model;

import java.util.List;

/**
 * A skill's {@code allowed-tools}, as the allow rules that hold from its invocation to the next prompt.
 *
 * @param forked whether the skill runs in a subagent, outside which they do not hold
 */
public record SkillTools(List<PermissionRule> rules, boolean forked) {}
