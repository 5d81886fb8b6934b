package dev.hookstudio.replay.diff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.script.ScriptFact;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One handler in both versions. It is absent from a version in which it can never run. */
public final class HandlerPair {
    /** The name of the part that is the handler's own entry in its file. */
    public static final String ENTRY = "handler";

    private final @Nullable HandlerCode older;
    private final @Nullable HandlerCode current;
    private final FileDiff files;
    private final SortedMap<String, String> differences;
    private final boolean canDecide;

    HandlerPair(
            @Nullable HandlerCode older, @Nullable HandlerCode current, FileDiff files, Map<String, String> variables) {
        this.older = older;
        this.current = current;
        this.files = files;
        this.canDecide = sides().anyMatch(DecidingCode::canDecide);
        SortedMap<String, String> parts = files.among(loaded());
        compare(ENTRY, entry(older), entry(current), parts);
        sides().flatMap(code -> code.packageScripts().keySet().stream())
                .forEach(name -> compare(
                        "the script " + name + " of package.json", script(older, name), script(current, name), parts));
        variables.forEach((name, difference) -> {
            if (sides().anyMatch(code -> code.uses(name))) {
                parts.put("the variable " + name, difference);
            }
        });
        this.differences = Collections.unmodifiableSortedMap(parts);
    }

    public Optional<Handler> older() {
        return Optional.ofNullable(older).map(code -> code.handler);
    }

    public Optional<Handler> current() {
        return Optional.ofNullable(current).map(code -> code.handler);
    }

    /** The current version, or else the older one. */
    public Handler handler() {
        return requireNonNullElse(current, older).handler;
    }

    /** Whether the code of either version can decide anything. */
    public boolean canDecide() {
        return canDecide;
    }

    /** Whether it could decide something if its code were another. */
    public boolean isPlacedToDecide() {
        return canDecide
                || (!handler().isAsync() && Catalogue.get(handler().firesOn()).canBlock());
    }

    /** The parts that are known to differ without running it, each with its checksums. */
    public SortedMap<String, String> differences() {
        return differences;
    }

    /** The files that differ among those that its runs opened, as far as it loaded them. */
    public SortedMap<String, String> differencesAmong(Collection<Path> opened) {
        List<Path> code = opened.stream().filter(file -> !files.isProse(file)).toList();
        return files.among(code).isEmpty()
                ? Collections.emptySortedMap()
                : files.among(
                        sides().flatMap(side -> side.loadedAmong(code).stream()).toList());
    }

    /** The files that either version is known to load. */
    public List<Path> loaded() {
        return sides().flatMap(code -> code.files().stream()).distinct().toList();
    }

    /** The programs of the repository that it starts from, or requires as JavaScript. Installed packages are left out. */
    public List<Path> programs() {
        Predicate<Path> installed =
                file -> Stream.of("node_modules", ".venv", "venv").anyMatch(folder -> FileDiff.hasFolder(file, folder));
        return sides().flatMap(code -> Stream.concat(
                        code.facts.all(ScriptFact.StartsScript.class).stream().map(ScriptFact.StartsScript::file),
                        code.files().stream().filter(file -> file.toString().matches(".*\\.[cm]?js"))))
                .filter(Objects::nonNull)
                .filter(file -> files.isInRepository(file) && !installed.test(file))
                .distinct()
                .toList();
    }

    /** The tools or other values that the older matcher lists, and the current one no longer matches. */
    public List<String> droppedNames() {
        if (older == null || current == null) {
            return List.of();
        }
        HookMatcher was = matcher(older.handler);
        HookMatcher now = matcher(current.handler);
        EventSpec spec = Catalogue.get(older.handler.firesOn());
        return Stream.concat(spec.values().stream(), was.names().stream().filter(name -> name.startsWith("mcp__")))
                .filter(name -> was.names().contains(name)
                        && was.test(name).hit()
                        && !now.test(name).hit())
                .toList();
    }

    /** What Claude Code makes of a handler's entry. The order of keys and of a matcher's names means nothing. */
    static String entry(Handler handler) {
        HookMatcher matcher = matcher(handler);
        String matches = switch (matcher.kind()) {
            case ALL, IGNORED -> "";
            case LIST -> matcher.names().stream().sorted().toList().toString();
            case REGEX, INVALID -> handler.matcher();
        };
        Map<String, JsonNode> fields = new TreeMap<>();
        handler.fields().forEachEntry(fields::put);
        fields.remove("statusMessage");
        return String.join("\n", handler.source().title(), handler.firesOn(), matches, fields.toString());
    }

    private static String entry(@Nullable HandlerCode code) {
        return code == null ? "" : entry(code.handler);
    }

    private static String script(@Nullable HandlerCode code, String name) {
        return code == null ? "" : code.packageScripts().getOrDefault(name, "");
    }

    private static HookMatcher matcher(Handler handler) {
        return new HookMatcher(handler.matcher(), Catalogue.get(handler.firesOn()));
    }

    private static void compare(String part, String before, String after, Map<String, String> parts) {
        if (!before.equals(after)) {
            parts.put(part, FileDiff.between(before, after));
        }
    }

    private Stream<HandlerCode> sides() {
        return Stream.of(older, current).filter(Objects::nonNull);
    }
}
