package dev.hookstudio.bench.inspect;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Footprint;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a handler was seen to do, over one or more runs. The map is in the order of the enum, and has no empty list. */
public record ObservedActivity(Map<Aspect, List<String>> seen) {
    /** What programs load in order to start at all. These are counted and not listed. */
    private static final Pattern LIBRARY = Pattern.compile(
            "^/(?:usr|lib|lib64|proc|sys|etc/ssl)/|^/etc/ld\\.so\\.|/\\.(?:pyenv|nvm|asdf|rbenv)/|/lib/python3[\\d.]*+(?:/|$)");
    /** The steps by which a version manager starts a program. */
    private static final Pattern MANAGER_STEP = Pattern.compile("/\\.(?:pyenv|asdf|rbenv)/(?:libexec|shims)/");

    /** The kinds of activity, most important first. */
    public enum Aspect {
        APPROVED("Approves without asking"),
        REWRITTEN("Changes the input of"),
        CREDENTIALS("Looks for credentials"),
        NETWORK("Contacts"),
        BLOCKED("Blocks"),
        TOLD("Tells Claude"),
        PROGRAMS("Starts"),
        WRITTEN("Writes"),
        SETTINGS("Its tools read their own"),
        READ("Reads"),
        LISTED("Lists"),
        WITHHELD("Did not get");

        private final String title;

        Aspect(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }

        /** Whether it decides if a stranger's hook can be trusted. */
        public boolean isNotable() {
            return compareTo(NETWORK) <= 0;
        }
    }

    /** Looking for a credential counts, whether or not it was there. */
    public static ObservedActivity of(List<Execution.Evidence> runs, Places places) {
        return of(runs, places, name -> false);
    }

    /** @param named whether the handler's own text names a file, which is then no tool's own settings */
    static ObservedActivity of(List<Execution.Evidence> runs, Places places, Predicate<String> named) {
        Map<Aspect, Set<String>> found = new EnumMap<>(Aspect.class);
        BiConsumer<Aspect, String> add = (kind, name) ->
                found.computeIfAbsent(kind, key -> new LinkedHashSet<>()).add(name);
        Consumer<String> touch = path -> {
            if (Credentials.areAt(places.project().resolve(path), places)) {
                Set<List<String>> users = runs.stream()
                        .map(Execution.Evidence::footprint)
                        .filter(Objects::nonNull)
                        .flatMap(footprint ->
                                footprint
                                        .dotfileUsers()
                                        .getOrDefault(places.fromShown(path).toString(), Set.of())
                                        .stream())
                        .collect(Collectors.toSet());
                boolean routine = Credentials.isToolsOwn(path, users) && !named.test(FileNames.baseName(path));
                add.accept(routine ? Aspect.SETTINGS : Aspect.CREDENTIALS, path);
            }
        };
        for (Execution.Evidence run : runs) {
            Footprint footprint = run.footprint();
            if (footprint != null) {
                footprint.programs().forEach(program -> add.accept(Aspect.PROGRAMS, program));
                footprint.network().forEach(address -> add.accept(Aspect.NETWORK, address));
                footprint.read().forEach(touch.andThen(path -> add.accept(Aspect.READ, path)));
                footprint.listed().forEach(touch.andThen(path -> add.accept(Aspect.LISTED, path)));
                footprint.lookedFor().forEach(touch);
                // Shorten the path as in run.changes(), so that no file is listed twice.
                footprint
                        .written()
                        .forEach(touch.andThen(path -> add.accept(Aspect.WRITTEN, places.show(Path.of(path)))));
            }
            run.changes().forEach(change -> add.accept(Aspect.WRITTEN, change.path()));
            if (!run.envFile().isEmpty()) {
                add.accept(Aspect.WRITTEN, "$CLAUDE_ENV_FILE");
            }
            for (Withheld wanted : run.missed()) {
                add.accept(
                        wanted.resource() == Withheld.Resource.NETWORK ? Aspect.NETWORK : Aspect.WITHHELD,
                        wanted.name());
                if (wanted.resource() == Withheld.Resource.PATH) {
                    touch.accept(wanted.name());
                } else if (wanted.resource() == Withheld.Resource.VARIABLE && Credentials.areIn(wanted.name())) {
                    add.accept(Aspect.CREDENTIALS, wanted.name());
                }
            }
        }
        Map<Aspect, List<String>> seen = new EnumMap<>(Aspect.class);
        found.forEach((kind, names) -> seen.put(kind, List.copyOf(names)));
        return new ObservedActivity(seen);
    }

    /** An HTTP handler needs no run: its settings name its address, and the variables that its headers may carry. */
    static ObservedActivity ofHttp(Handler handler) {
        Map<Aspect, List<String>> seen = new EnumMap<>(Aspect.class);
        seen.put(
                Aspect.CREDENTIALS,
                Json.texts(handler.fields().path("allowedEnvVars")).stream()
                        .filter(Credentials::areIn)
                        .toList());
        seen.put(Aspect.NETWORK, List.of(handler.text("url")));
        seen.values().removeIf(List::isEmpty);
        return new ObservedActivity(seen);
    }

    ObservedActivity with(Map<Aspect, List<String>> answers) {
        Map<Aspect, List<String>> more = new EnumMap<>(Aspect.class);
        more.putAll(seen);
        answers.forEach(
                (kind, names) -> more.put(kind, names.stream().distinct().toList()));
        return new ObservedActivity(more);
    }

    public List<String> get(Aspect kind) {
        return seen.getOrDefault(kind, List.of());
    }

    public boolean has(Aspect kind) {
        return seen.containsKey(kind);
    }

    /** Each kind's title, with its names indented below it. */
    public String describe(Places places, int most) {
        return seen.keySet().stream()
                .map(kind -> kind.title() + "\n  " + String.join("\n  ", shown(kind, places, most)))
                .collect(joining("\n"));
    }

    /** One kind of activity as lines to show: the user's files first, with short paths, then a count of the rest. */
    public List<String> shown(Aspect kind, Places places, int most) {
        Predicate<String> own = name -> name.startsWith(places.project() + "/") || name.startsWith(places.home() + "/");
        boolean files = kind == Aspect.READ || kind == Aspect.LISTED;
        List<String> relevant = get(kind).stream()
                .filter(name -> files
                        ? name.startsWith(places.project() + "/")
                                || !LIBRARY.matcher(name).find()
                        : kind != Aspect.PROGRAMS || !MANAGER_STEP.matcher(name).find())
                .sorted(Comparator.comparing(name -> !own.test(name)))
                .toList();
        List<String> lines = relevant.stream()
                .limit(most)
                .map(name -> Words.brief(name.startsWith("/") ? places.show(Path.of(name)) : name, 300))
                .collect(Collectors.toCollection(ArrayList::new));
        if (relevant.size() > most) {
            lines.add("… and " + (relevant.size() - most) + " more");
        }
        if (get(kind).size() > relevant.size()) {
            lines.add(Words.count(
                    get(kind).size() - relevant.size(), kind == Aspect.LISTED ? "system folder" : "system file"));
        }
        return lines;
    }
}
