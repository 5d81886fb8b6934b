package dev.hookstudio.permission;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.match.Wildcard;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists that Claude Code has built in, as far as they were seen or are documented. */
final class BuiltIns {
    private static final JsonNode DATA = Json.parse(Resources.text(BuiltIns.class, "built-ins.json"));
    static final Set<String> NEED_PERMISSION = words(DATA.at("/tools/needPermission"));
    static final Set<String> READING_TOOLS = words(DATA.at("/tools/read"));
    static final Set<String> WRITING_TOOLS = words(DATA.at("/tools/write"));
    static final Set<String> OTHER_SHELLS = words(DATA.at("/tools/otherShells"));
    static final Set<String> MAIN_FIELDS = words(DATA.at("/tools/mainFields"));
    static final Set<String> HARMLESS_VARIABLES = words(DATA.at("/variables/beforeCommands"));
    static final Set<String> LOCALE_VARIABLES = words(DATA.at("/variables/ofLocale"));
    static final Set<String> VARIABLES_IN_TEXT = words(DATA.at("/variables/inText"));
    static final Set<String> VARIABLES_NEVER_SET = words(DATA.at("/variables/neverSet"));
    static final Set<String> MESSAGE_OPTIONS = words(DATA.path("messageOptions"));
    static final List<String> TOOLS = Stream.of(NEED_PERMISSION, READING_TOOLS, words(DATA.at("/tools/others")))
            .flatMap(Set::stream)
            .sorted()
            .toList();
    static final String MCP = "mcp__";

    private static final Set<String> PROTECTED_FOLDERS = words(DATA.at("/protected/folders"));
    private static final Set<String> UNPROTECTED = words(DATA.at("/protected/except"));
    private static final Set<String> PROTECTED_FILES = words(DATA.at("/protected/files"));
    private static final Predicate<String> DOCUMENTATION = anyOf(DATA.at("/sites/likeDocumentation"))
            .and(anyOf(DATA.at("/sites/reserved")).negate());

    private BuiltIns() {}

    static Set<String> words(JsonNode list) {
        return list.asText().isEmpty() ? Set.of() : Set.of(list.asText().split(" ", -1));
    }

    /** The input field that {@code Tool(name)} is about; empty if the tool has none. */
    static String namingField(String tool) {
        return DATA.at("/tools/namedBy").path(tool).asText();
    }

    /**
     * Whether {@code Tool(field:…)} names a field. For tools whose patterns may contain a colon, only known fields do.
     */
    static boolean mayHaveField(String tool, String field) {
        JsonNode fields = DATA.at("/tools/fields").path(tool);
        return fields.isMissingNode() || words(fields).contains(field);
    }

    /** Claude Code does not publish its list of documentation sites, so this only says that a host may be on it. */
    static boolean mayBeDocumentation(String host) {
        return DOCUMENTATION.test(host);
    }

    /** The protected folder or file in a path. */
    static @Nullable String protectedPart(List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            boolean last = i == names.size() - 1;
            if (last && PROTECTED_FILES.contains(name)) {
                return name;
            }
            if (name.startsWith(".")) {
                String pair = last ? name : name + "/" + names.get(i + 1);
                if (!UNPROTECTED.contains(pair)
                        && (PROTECTED_FOLDERS.contains(name) || PROTECTED_FOLDERS.contains(pair))) {
                    return PROTECTED_FOLDERS.contains(name) ? name : pair;
                }
            }
        }
        return null;
    }

    private static Predicate<String> anyOf(JsonNode patterns) {
        return words(patterns).stream().map(Wildcard::of).reduce(text -> false, Predicate::or);
    }
}
