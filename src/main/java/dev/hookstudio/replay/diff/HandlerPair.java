package dev.hookstudio.replay.diff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.hookstudio.loads.HandlerFiles;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.Catalogue;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One handler in both versions. It is absent from a version in which it can never run. */
public final class HandlerPair {
    /** The name of the part that is the handler's own entry in its file. */
    public static final String ENTRY = "handler";

    /** Variables that change what any program is or loads. */
    private static final Pattern STEERING =
            Pattern.compile("\\w*PATH|NODE_OPTIONS|BASH_ENV|LD_PRELOAD|CLAUDE_CODE_SHELL_PREFIX");

    private final @Nullable HandlerFiles older;
    private final @Nullable HandlerFiles current;
    private final FileDiff files;
    private final SortedMap<String, String> differences;
    private final Map<String, String> packages;
    private final boolean canDecide;

    HandlerPair(
            @Nullable HandlerFiles older,
            @Nullable HandlerFiles current,
            FileDiff files,
            Map<String, String> variables) {
        this.older = older;
        this.current = current;
        this.files = files;
        this.canDecide = sides().anyMatch(DecidingCode::canDecide);
        SortedMap<String, String> parts = files.among(loaded());
        compare(ENTRY, entry(older), entry(current), parts);
        variables.forEach((name, difference) -> {
            if (sides().anyMatch(code -> uses(code, name))) {
                parts.put("the variable " + name, difference);
            }
        });
        if (older != null && current != null) {
            Stream.concat(older.tasks().keySet().stream(), current.tasks().keySet().stream())
                    .forEach(name -> compare(name, task(older, name), task(current, name), parts));
            // A file that it does not read may be one that switches it on or off by being there.
            parts.putAll(files.among(sides().flatMap(code -> code.namedElsewhere().stream())
                    .filter(file -> !files.isProse(file) && !files.isInBoth(file))
                    .toList()));
        }
        this.packages = older != null && current != null && canDecide ? files.amongPackagesOf(current) : Map.of();
        parts.putAll(packages);
        this.differences = Collections.unmodifiableSortedMap(parts);
    }

    public Optional<Handler> older() {
        return Optional.ofNullable(older).map(code -> code.handler());
    }

    public Optional<Handler> current() {
        return Optional.ofNullable(current).map(code -> code.handler());
    }

    /** The current version, or else the older one. */
    public Handler handler() {
        return requireNonNullElse(current, older).handler();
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

    /** Those of the parts that are installed packages. */
    public Map<String, String> packages() {
        return packages;
    }

    /** The files that differ among those that its runs opened, as far as it loaded them. */
    public SortedMap<String, String> differencesAmong(Collection<Path> opened) {
        List<Path> code = opened.stream()
                .filter(file -> !files.isProse(file)
                        || (!FileDiff.isAboutProject(file)
                                && sides().anyMatch(
                                                side -> side.namedElsewhere().contains(file))))
                .toList();
        return files.among(code).isEmpty()
                ? Collections.emptySortedMap()
                : files.among(
                        sides().flatMap(side -> side.loadedAmong(code).stream()).toList());
    }

    /** The files that either version may load. Prose counts only if a command reads it: code often just points to it. */
    public List<Path> loaded() {
        return sides().flatMap(code -> code.all().stream()
                        .filter(file ->
                                !FileDiff.hasProseName(file) || code.given().contains(file)))
                .filter(file -> !FileDiff.isAboutProject(file))
                .distinct()
                .toList();
    }

    /** The programs of the repository that it starts from, or requires as JavaScript. Installed packages are left out. */
    public List<Path> programs() {
        Predicate<Path> installed =
                file -> Stream.of("node_modules", ".venv", "venv").anyMatch(folder -> FileDiff.hasFolder(file, folder));
        return sides().flatMap(code -> Stream.concat(
                        code.facts().all(ScriptFact.StartsScript.class).stream().map(ScriptFact.StartsScript::file),
                        code.scripts().stream().filter(file -> file.toString().matches(".*\\.[cm]?js"))))
                .filter(Objects::nonNull)
                .filter(file -> files.isInRepository(file) && !installed.test(file))
                .distinct()
                .toList();
    }

    /** Where the older version could decide and the current one cannot, as a sentence. */
    public Optional<String> lostReach() {
        return older == null || current == null
                ? Optional.empty()
                : LostReach.between(older.handler(), current.handler(), files.places());
    }

    /** What Claude Code makes of a handler's entry. The order of keys and of a matcher's names means nothing, nor does a flag that is off. */
    static String entry(Handler handler) {
        var matcher = new HookMatcher(handler.matcher(), Catalogue.get(handler.firesOn()));
        String matches = switch (matcher.kind()) {
            case ALL, IGNORED -> "";
            case LIST -> matcher.names().stream().sorted().toList().toString();
            case REGEX, INVALID -> handler.matcher();
        };
        Map<String, JsonNode> fields = new TreeMap<>();
        handler.fields().forEachEntry(fields::put);
        fields.remove("statusMessage");
        fields.values().removeIf(BooleanNode.FALSE::equals);
        return String.join("\n", handler.source().title(), handler.firesOn(), matches, fields.toString());
    }

    private static String entry(@Nullable HandlerFiles code) {
        return code == null ? "" : entry(code.handler());
    }

    private static String task(HandlerFiles code, String name) {
        return code.tasks().getOrDefault(name, "");
    }

    private static boolean uses(HandlerFiles code, String variable) {
        return STEERING.matcher(variable).matches()
                || code.words().has(variable)
                || !code.facts().all(ScriptFact.ReadsUnknownVariable.class).isEmpty();
    }

    private static void compare(String part, String before, String after, Map<String, String> parts) {
        if (!before.equals(after)) {
            parts.put(part, FileDiff.between(before, after));
        }
    }

    private Stream<HandlerFiles> sides() {
        return Stream.of(older, current).filter(Objects::nonNull);
    }
}
