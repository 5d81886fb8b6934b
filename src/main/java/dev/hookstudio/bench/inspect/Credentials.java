package dev.hookstudio.bench.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.match.PathPattern;
import dev.hookstudio.match.Wildcard;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Recognises the paths and variables in which credentials are usually kept. The list is {@code credentials.json}. */
final class Credentials {
    private static final JsonNode DATA = Json.parse(Resources.text(Credentials.class, "credentials.json"));
    private static final List<PathPattern> PATHS = Json.texts(DATA.path("paths")).stream()
            .map(pattern -> PathPattern.of(pattern, PathPattern.RuleKind.DENY_OR_ASK))
            .toList();
    private static final List<String> VARIABLES = Json.texts(DATA.path("variables"));

    private Credentials() {}

    static boolean areAt(Path path, Places places) {
        List<String> names = PathPattern.names(path.normalize());
        List<String> home = PathPattern.names(places.home());
        return PATHS.stream()
                .anyMatch(pattern ->
                        pattern.covers(names, pattern.anchor() == PathPattern.Anchor.HOME ? home : List.of(), true));
    }

    /** Whether a folder is or contains one of the credential paths in the home folder. */
    static boolean mayBeBelow(Path folder, Places places) {
        return Json.texts(DATA.path("paths")).stream()
                .filter(pattern -> pattern.startsWith("~/") && !pattern.contains("*"))
                .anyMatch(pattern -> places.home().resolve(pattern.substring(2)).startsWith(folder));
    }

    static boolean areIn(String variable) {
        return VARIABLES.stream().anyMatch(pattern -> Wildcard.matches(pattern, variable.toUpperCase(Locale.ROOT)));
    }

    /**
     * Whether only tools that read this file on every start have used it.
     *
     * @param users the names that each process ran under
     */
    static boolean isToolsOwn(String path, Set<List<String>> users) {
        List<String> tools = DATA.path("readAtStart")
                .propertyStream()
                .filter(file -> Wildcard.matches(file.getKey(), FileNames.baseName(path)))
                .flatMap(file -> Json.texts(file.getValue()).stream())
                .toList();
        return !users.isEmpty()
                && users.stream()
                        .allMatch(names -> names.stream()
                                .anyMatch(name -> tools.stream().anyMatch(tool -> Wildcard.matches(tool, name))));
    }
}
