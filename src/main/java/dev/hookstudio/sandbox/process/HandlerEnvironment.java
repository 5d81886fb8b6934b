package dev.hookstudio.sandbox.process;

import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Grants;
import dev.hookstudio.system.SearchPath;
import dev.hookstudio.text.Resources;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The variables that a handler gets. */
public final class HandlerEnvironment {
    private static final List<String> INHERITED =
            Resources.rows(HandlerEnvironment.class, "inherited-variables.txt").toList();

    /** Where the launcher keeps the user's LC_ALL when it sets one for Java. Empty if they have none. */
    private static final String USERS_LOCALE = "HOOK_STUDIO_USERS_LC_ALL";

    private static final String LAUNCHERS_LOCALE = "C.UTF-8";

    private HandlerEnvironment() {}

    /** Undoes the launcher's change to LC_ALL. */
    public static Map<String, String> withUsersLocale(Map<String, String> variables) {
        Map<String, String> restored = new TreeMap<>(variables);
        String users = restored.remove(USERS_LOCALE);
        if (users != null && restored.remove("LC_ALL", LAUNCHERS_LOCALE) && !users.isEmpty()) {
            restored.put("LC_ALL", users);
        }
        return restored;
    }

    /** A short allow list, what the user has granted, and the settings' {@code env}. */
    public static Map<String, String> base(EffectiveConfig config, Grants grants) {
        Map<String, String> variables = withUsersLocale(SearchPath.current().environment());
        variables
                .keySet()
                .removeIf(
                        name -> !INHERITED.contains(name) && !grants.variables().contains(name));

        variables.put("HOME", config.places().home().toString());
        variables.putAll(config.env());
        return variables;
    }

    /** The {@link #base} variables, with what Claude Code sets for a command. */
    public static Map<String, String> of(Invocation invocation, EffectiveConfig config, Grants grants) {
        Map<String, String> variables = base(config, grants);
        variables.putAll(invocation.handler().source().placeholders(config.places()));
        variables.putAll(PluginOptions.variables(invocation.handler()));
        invocation
                .handler()
                .source()
                .skillFolder()
                .ifPresent(folder -> variables.put("CLAUDE_SKILL_DIR", folder.toString()));
        variables.putIfAbsent("COREPACK_ENABLE_AUTO_PIN", "0");
        // That of a session in a terminal. Print mode has sdk-cli.
        variables.put("CLAUDE_CODE_ENTRYPOINT", "cli");
        variables.put("AI_AGENT", "claude-code_" + Catalogue.release().replace('.', '-') + "_harness");
        variables.put("CLAUDECODE", "1");
        variables.put("CLAUDE_CODE_CHILD_SESSION", "1");
        variables.put("CLAUDE_CODE_SESSION_ID", invocation.event().session());
        variables.put(
                "CLAUDE_EFFORT",
                invocation.event().input().path("effort").path("level").asText("medium"));
        return variables;
    }
}
