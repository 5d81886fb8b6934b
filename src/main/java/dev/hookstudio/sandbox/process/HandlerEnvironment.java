package dev.hookstudio.sandbox.process;

import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Grants;
import dev.hookstudio.system.SearchPath;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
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

    /** These are passed on where they name the folder that programs would use anyway. The sandbox has no other. */
    private static final Map<String, String> USUAL_FOLDERS = Map.of(
            "TMPDIR", "/tmp",
            "XDG_CACHE_HOME", ".cache",
            "XDG_CONFIG_HOME", ".config",
            "XDG_DATA_HOME", ".local/share",
            "XDG_STATE_HOME", ".local/state");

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
        Path home = config.places().home();
        variables
                .entrySet()
                .removeIf(variable -> !INHERITED.contains(variable.getKey())
                        && !grants.variables().contains(variable.getKey())
                        && !namesUsualFolder(variable.getKey(), variable.getValue(), home));
        variables.put("HOME", home.toString());
        variables.putAll(config.env());
        return variables;
    }

    private static boolean namesUsualFolder(String name, String value, Path home) {
        String usual = USUAL_FOLDERS.get(name);
        return usual != null && home.resolve(usual).toString().equals(value.replaceFirst("/$", ""));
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
