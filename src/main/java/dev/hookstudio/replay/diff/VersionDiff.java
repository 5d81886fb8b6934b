package dev.hookstudio.replay.diff;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.loads.HandlerFiles;
import dev.hookstudio.loads.HandlerFilesReader;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that differs between two versions, as far as can be told without running anything. */
public final class VersionDiff {
    /** What makes two handlers of one event versions of each other, surest first. */
    private static final List<Function<Handler, String>> LIKENESS = List.of(
            HandlerPair::entry,
            handler -> handler.matcher() + "\n" + handler.target(),
            Handler::target,
            Handler::name,
            handler -> handler.source().title() + handler.type() + handler.matcher(),
            handler -> handler.source().title() + handler.type());

    private final Configuration older;
    private final Configuration current;
    private final FileDiff files;
    private final List<HandlerPair> handlers = new ArrayList<>();
    private final IdentityHashMap<Handler, HandlerPair> pairs = new IdentityHashMap<>();
    private final List<SettingDifference> settings;

    public VersionDiff(Configuration older, Configuration current) {
        this.older = older;
        this.current = current;
        this.files = new FileDiff(older.view(), current.view());
        this.settings = new SettingDiff(older, current, files).all();
        pairUp(copies(older), copies(current));
    }

    public Configuration older() {
        return older;
    }

    public Configuration current() {
        return current;
    }

    public FileDiff files() {
        return files;
    }

    /** Every handler that can run in either version, changed or not. */
    public List<HandlerPair> handlers() {
        return handlers;
    }

    /** The pair of a handler that was chosen in either version. */
    public HandlerPair pairOf(Handler handler) {
        return requireNonNull(pairs.get(handler));
    }

    public List<SettingDifference> settings() {
        return settings;
    }

    private void pairUp(List<Copies> before, List<Copies> after) {
        Map<String, String> variables = variables();
        for (Function<Handler, String> likeness : LIKENESS) {
            Function<Copies, String> key =
                    copies -> copies.code.handler().firesOn() + likeness.apply(copies.code.handler());
            Map<String, List<Copies>> waiting = new HashMap<>();
            before.forEach(was -> waiting.computeIfAbsent(key.apply(was), none -> new ArrayList<>())
                    .add(was));
            for (Copies now : List.copyOf(after)) {
                List<Copies> alike = waiting.getOrDefault(key.apply(now), List.of());
                if (!alike.isEmpty()) {
                    Copies was = alike.remove(0);
                    before.remove(was);
                    after.remove(now);
                    add(was, now, variables);
                }
            }
        }
        before.forEach(was -> add(was, null, variables));
        after.forEach(now -> add(null, now, variables));
    }

    private void add(@Nullable Copies was, @Nullable Copies now, Map<String, String> variables) {
        var pair = new HandlerPair(was == null ? null : was.code, now == null ? null : now.code, files, variables);
        handlers.add(pair);
        Stream.of(was, now)
                .filter(Objects::nonNull)
                .flatMap(copies -> copies.all.stream())
                .forEach(handler -> pairs.put(handler, pair));
    }

    /** The variables of the settings' {@code env} that differ. */
    private Map<String, String> variables() {
        Map<String, String> before = older.effective().env();
        Map<String, String> after = current.effective().env();
        Map<String, String> found = new HashMap<>();
        Stream.concat(before.keySet().stream(), after.keySet().stream())
                .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                .forEach(name -> found.put(name, FileDiff.between(value(before, name), value(after, name))));
        return found;
    }

    private static String value(Map<String, String> variables, String name) {
        return Optional.ofNullable(variables.get(name)).map("="::concat).orElse("");
    }

    private static List<Copies> copies(Configuration config) {
        var reader = new HandlerFilesReader(config);
        Map<String, Copies> byEntry = new LinkedHashMap<>();
        config.handlers().stream()
                .filter(handler ->
                        handler.isActive() && Catalogue.find(handler.firesOn()).isPresent())
                .forEach(handler -> byEntry.computeIfAbsent(
                                HandlerPair.entry(handler), entry -> new Copies(reader.of(handler)))
                        .all
                        .add(handler));
        return new ArrayList<>(byEntry.values());
    }

    /** A handler that is written twice in one layer counts as one. */
    private static final class Copies {
        private final HandlerFiles code;
        private final List<Handler> all = new ArrayList<>();

        Copies(HandlerFiles code) {
            this.code = code;
        }
    }
}
