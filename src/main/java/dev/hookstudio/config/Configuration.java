package dev.hookstudio.config;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Pointer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All six layers of a project, read at one moment. Loading runs nothing.
 *
 * @param files highest layer first. The four main settings files are always there, existing or not
 * @param warnings what kept the studio from finding files
 */
public record Configuration(
        FileView view, List<HookFile> files, Switches switches, EffectiveConfig effective, List<String> warnings) {
    public static final String UNSEEN_POLICY =
            "Policy that comes by MDM, the registry or a server is in no file, and is not shown.";

    private static final int MAX_AGENT_DEPTH = 8;

    public static Configuration load(Places places) {
        return load(places, Overlay.NONE);
    }

    public static Configuration load(Places places, Overlay overlay) {
        var view = new FileView(places, overlay);
        List<HookFile> files = new ArrayList<>(settings(view));
        // Of the managed files, the last by name has the last word.
        List<HookFile> ranked = new ArrayList<>(files);
        Collections.reverse(ranked);
        ranked.sort(Comparator.comparing(file -> file.source().layer()));
        var switches = new Switches(ranked);
        List<String> warnings = new ArrayList<>();
        files.addAll(new Plugins(view, warnings).files());
        files.addAll(frontmatter(view, Layer.AGENT));
        files.addAll(frontmatter(view, Layer.SKILL));
        files.replaceAll(
                file -> switches.silence(file.source()).map(file::switchedOff).orElse(file));
        var effective = new EffectiveConfig(
                places,
                files.stream().flatMap(file -> file.handlers().stream()).toList(),
                switches.env(),
                switches.merged("allowedHttpHookUrls"),
                switches.merged("httpHookAllowedEnvVars"));
        return new Configuration(
                view,
                List.copyOf(files),
                switches,
                effective,
                warnings.stream().distinct().toList());
    }

    public Places places() {
        return view.places();
    }

    public List<Handler> handlers() {
        return effective.handlers();
    }

    public Optional<HookFile> file(Path path) {
        return files.stream().filter(file -> file.path().equals(path)).findFirst();
    }

    /** The names of the project's and the user's agents, or skills. */
    public List<String> owners(Layer layer) {
        return files.stream()
                .filter(file -> file.source().layer() == layer)
                .map(file -> file.source().owner())
                .distinct()
                .toList();
    }

    /** One line for each thing that makes hooks go missing, with its place. */
    public List<String> troubles() {
        Stream<String> faults = files.stream().flatMap(file -> {
            var lines = new Lines(file.text());
            return file.faults().stream()
                    .map(fault -> places().show(file.path()) + ":"
                            + lines.place(fault.span().start()) + ": " + fault.message());
        });
        return Stream.concat(faults, warnings.stream()).toList();
    }

    private static List<HookFile> settings(FileView view) {
        Places places = view.places();
        List<Source> sources = new ArrayList<>(List.of(Source.settings(Layer.MANAGED, places.settings(Layer.MANAGED))));
        view.list(places.managedDir().resolve("managed-settings.d"), 1).stream()
                .filter(file -> file.getFileName().toString().matches("[^.].*\\.json"))
                .forEach(file -> sources.add(Source.settings(Layer.MANAGED, file)));
        Stream.of(Layer.LOCAL, Layer.PROJECT, Layer.USER)
                .forEach(layer -> sources.add(Source.settings(layer, places.settings(layer))));
        return sources.stream().map(source -> HookFileReader.read(source, view)).toList();
    }

    private static List<HookFile> frontmatter(FileView view, Layer layer) {
        boolean agents = layer == Layer.AGENT;
        Path project = view.places().project().resolve(".claude");
        // The project's agent hides the user's. With skills it is the other way round (docs).
        Stream<Path> folders = agents
                ? Stream.of(project, view.places().configDir())
                : Stream.of(view.places().configDir(), project);
        Map<String, Path> first = new HashMap<>();
        List<HookFile> files = new ArrayList<>();
        for (Path folder : folders.distinct().toList()) {
            for (Path path : agents
                    ? view.list(folder.resolve("agents"), MAX_AGENT_DEPTH)
                    : view.list(folder.resolve("skills"), 2)) {
                if (agents ? path.toString().endsWith(".md") : path.endsWith("SKILL.md")) {
                    HookFile file = named(layer, path, view);
                    Path earlier = first.putIfAbsent(file.source().owner(), path);
                    files.add(
                            earlier == null
                                    ? file
                                    : file.switchedOff("It is hidden by "
                                            + view.places().show(earlier) + ", which has the same name"));
                }
            }
        }
        return files;
    }

    private static HookFile named(Layer layer, Path path, FileView view) {
        Path byPlace = layer == Layer.AGENT ? path : requireNonNull(path.getParent());
        HookFile file = HookFileReader.read(
                new Source(layer, path, byPlace.getFileName().toString().replaceFirst("\\.md$", ""), null), view);
        String name = file.document() == null ? "" : Json.text(file.document().valueAt(Pointer.of("name")));
        if (name.isEmpty()) {
            return layer == Layer.AGENT ? file.switchedOff("The agent has no name, so no event can be its own") : file;
        }
        return name.equals(file.source().owner())
                ? file
                : HookFileReader.read(new Source(layer, path, name, null), file.text());
    }
}
