package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import java.util.List;
import java.util.Optional;

/**
 * What Claude Code makes of a wrong value in a Managed file. Most are just left out, but where that would loosen the
 * policy it takes a strict value instead.
 */
final class ManagedFallbacks {
    private ManagedFallbacks() {}

    /** The value that stands in for a wrong one, if any does. */
    static Optional<JsonNode> replacement(Pointer pointer, JsonNode wrong) {
        return Optional.ofNullable(
                switch (pointer.toString()) {
                    case Switches.MANAGED_ONLY, PermissionReader.MANAGED_ONLY, "sandbox/enabled" ->
                        BooleanNode.valueOf(!wrong.asText().equals("false"));
                    case Switches.PLUGIN_ONLY -> BooleanNode.TRUE;
                    case "allowedHttpHookUrls", "httpHookAllowedEnvVars" -> Json.array();
                    case "permissions/defaultMode" -> TextNode.valueOf("default");
                    default -> null;
                });
    }

    /** The file's settings as Claude Code takes them. A wrong item stays in its list, where readers skip it. */
    static JsonNode repaired(JsonNode root, List<Pointer> wrong) {
        JsonNode repaired = root.deepCopy();
        for (Pointer pointer : wrong) {
            if (at(repaired, pointer.parent()) instanceof ObjectNode owner) {
                String key = pointer.last().toString();
                replacement(pointer, owner.path(key))
                        .ifPresentOrElse(value -> owner.set(key, value), () -> owner.remove(key));
            }
        }
        // Nothing is granted beside restrictions that cannot be read.
        if (repaired.path("permissions") instanceof ObjectNode permissions
                && (wrong.contains(Pointer.of("permissions", "deny"))
                        || wrong.contains(Pointer.of("permissions", "ask")))) {
            permissions.remove(List.of("allow", "additionalDirectories"));
            permissions.put("defaultMode", "default");
        }
        return repaired;
    }

    private static JsonNode at(JsonNode root, Pointer pointer) {
        JsonNode value = root;
        for (Object step : pointer.steps()) {
            value = value.path(step.toString());
        }
        return value;
    }
}
