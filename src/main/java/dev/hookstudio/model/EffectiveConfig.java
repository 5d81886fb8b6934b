package dev.hookstudio.model;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The merged settings of all layers, as dispatch needs them.
 *
 * @param handlers every handler, active or not
 * @param outerFolders the checkouts and parent folders, outside the project, that its handlers need
 * @param unread a sentence for each file or plugin that the studio could not read, although Claude Code may be able to
 */
public record EffectiveConfig(
        Places places,
        List<Handler> handlers,
        Map<String, String> env,
        AllowList allowedUrls,
        AllowList allowedEnvVars,
        Permissions permissions,
        List<Path> outerFolders,
        List<String> unread) {
    /** These handlers, and no settings at all. */
    public static EffectiveConfig of(Places places, List<Handler> handlers) {
        return new EffectiveConfig(
                places, handlers, Map.of(), AllowList.NONE, AllowList.NONE, Permissions.NONE, List.of(), List.of());
    }

    public EffectiveConfig withEnv(Map<String, String> other) {
        return new EffectiveConfig(
                places, handlers, other, allowedUrls, allowedEnvVars, permissions, outerFolders, unread);
    }

    /** What rules and the mode decide by themselves. */
    public EffectiveConfig withoutHandlers() {
        return new EffectiveConfig(
                places, List.of(), env, allowedUrls, allowedEnvVars, permissions, outerFolders, unread);
    }

    public List<Handler> on(String event) {
        return handlers.stream()
                .filter(handler -> handler.firesOn().equals(event))
                .toList();
    }

    /** Every folder that holds settings or scripts, including those of plugins. */
    public List<Path> folders() {
        Stream<Path> plugins = handlers.stream()
                .map(handler -> handler.source().plugin())
                .filter(Objects::nonNull)
                .map(Source.Plugin::root);
        return Stream.of(
                        Stream.of(places.project(), places.configDir(), places.managedDir()),
                        outerFolders.stream(),
                        plugins)
                .flatMap(folders -> folders)
                .distinct()
                .toList();
    }

    /** The events that have handlers, in the catalogue's order, with unknown ones last. */
    public List<String> events() {
        Set<String> used = handlers.stream().map(Handler::firesOn).collect(Collectors.toCollection(LinkedHashSet::new));
        return Stream.concat(Catalogue.names().stream().filter(used::contains), used.stream())
                .distinct()
                .toList();
    }
}
