package dev.hookstudio.lint.checks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.config.load.PermissionReader;
import dev.hookstudio.lint.fix.JsonRepair;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds files that hold hooks or permission rules in places where Claude Code does not look. */
public final class StrayHooks {
    /** A file that is not read, and the one that its content belongs in. */
    public record StrayFile(HookFile file, Path target) {}

    public final List<StrayFile> files = new ArrayList<>();
    public final List<StrayFile> withRules = new ArrayList<>();
    public final List<HookFile> pluginAgents = new ArrayList<>();
    /** The Project file at the repository's root, if the project is a folder below it. */
    public final Optional<HookFile> atRepositoryRoot;
    /** The files that could not be read, each with the reason. */
    public final Map<Path, InputException> unreadable = new LinkedHashMap<>();

    private final Configuration config;

    StrayHooks(Configuration config) {
        this.config = config;
        searchUsualPlaces();
        atRepositoryRoot = searchRepositoryRoot();
    }

    /** Looks in the places where people expect hooks to be read. */
    private void searchUsualPlaces() {
        Places places = config.places();
        for (Layer layer : List.of(Layer.PROJECT, Layer.USER)) {
            Path settings = places.settings(layer);
            Stream.of("hooks.json", "hooks/hooks.json", "settings.local.json", "settings.jsonc", "hooks/settings.json")
                    .map(settings::resolveSibling)
                    .filter(path -> !isShippedAsPlugin(path))
                    .forEach(path -> add(path, settings));
            Stream.of("settings.local.json", "settings.jsonc", "permissions.json", "config.json")
                    .map(settings::resolveSibling)
                    .filter(path -> config.file(path).isEmpty())
                    .flatMap(path -> parsed(path).stream())
                    .filter(file -> !PermissionReader.rules(file).isEmpty())
                    .forEach(file -> withRules.add(new StrayFile(file, settings)));
        }
        Set<Path> plugins = new TreeSet<>(places.pluginDirs());
        if (config.view().isFile(places.project().resolve(".claude-plugin/plugin.json"))) {
            plugins.add(places.project());
        }
        config.handlers().stream()
                .filter(Handler::isActive)
                .map(handler -> handler.source().plugin())
                .filter(Objects::nonNull)
                .forEach(plugin -> plugins.add(plugin.root()));
        for (Path root : plugins) {
            Path hooks = root.resolve("hooks/hooks.json");
            Stream.of("hooks.json", ".claude-plugin/hooks.json", ".claude-plugin/hooks/hooks.json")
                    .forEach(name -> add(root.resolve(name), hooks));
            config.view().list(root.resolve("agents"), 2).stream()
                    .filter(file -> file.toString().endsWith(".md"))
                    .forEach(agent -> stray(agent).ifPresent(pluginAgents::add));
        }
    }

    /** A session loads the Project file of the folder that it starts in, and of none above. */
    private Optional<HookFile> searchRepositoryRoot() {
        Places places = config.places();
        return Stream.iterate(places.project(), Objects::nonNull, Path::getParent)
                .filter(folder -> config.view().isFolder(folder.resolve(".git"))
                        || config.view().isFile(folder.resolve(".git")))
                .findFirst()
                .filter(root -> !root.equals(places.project()))
                .map(root -> root.resolve(".claude/settings.json"))
                .filter(path -> config.file(path).isEmpty())
                .flatMap(this::parsed);
    }

    /** Whether the project is itself a plugin, whose manifest names the file. */
    private boolean isShippedAsPlugin(Path path) {
        Path project = config.places().project();
        return path.startsWith(project)
                && parsed(project.resolve(".claude-plugin/plugin.json")).stream()
                        .map(manifest -> requireNonNull(manifest.document()).valueAt(HookFileReader.HOOKS))
                        .flatMap(named -> Stream.concat(Stream.of(named), named.valueStream()))
                        .anyMatch(name -> name.asText()
                                .replaceFirst("^\\./", "")
                                .equals(config.places().show(path).replace('\\', '/')));
    }

    private void add(Path path, Path target) {
        stray(path).ifPresent(file -> files.add(new StrayFile(file, target)));
    }

    /** The file, if it holds hooks and is no layer's. */
    private Optional<HookFile> stray(Path path) {
        return config.file(path).isPresent() ? Optional.empty() : parsed(path).filter(StrayHooks::holdsHooks);
    }

    public static boolean holdsHooks(HookFile file) {
        Document document = requireNonNull(file.document());
        return holdsEvents(document.root().value()) || holdsEvents(document.valueAt(HookFileReader.HOOKS));
    }

    private Optional<HookFile> parsed(Path path) {
        try {
            return config.view()
                    .read(path)
                    .map(text -> JsonRepair.readable(HookFileReader.read(Source.settings(Layer.PROJECT, path), text)))
                    .filter(file -> file.document() != null);
        } catch (InputException e) {
            unreadable.put(path, e);
            return Optional.empty();
        }
    }

    public static boolean holdsEvents(JsonNode value) {
        return value.propertyStream()
                .anyMatch(member -> Catalogue.find(member.getKey()).isPresent()
                        && !member.getValue().isEmpty());
    }
}
