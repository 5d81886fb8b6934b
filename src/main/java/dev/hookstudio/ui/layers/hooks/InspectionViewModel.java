package dev.hookstudio.ui.layers.hooks;

import dev.hookstudio.bench.inspect.Inspection;
import dev.hookstudio.bench.inspect.Inspector;
import dev.hookstudio.bench.inspect.PluginParts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.layers.parts.LayerColumn;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists the plugins and files that can be inspected, and runs the inspection. */
final class InspectionViewModel {
    /** A whole plugin, or a single file of any other layer. */
    record Subject(LayerColumn column, String title, List<Handler> handlers) {}

    private final Studio studio;
    private final BackgroundJobs.LatestJob inspecting;

    InspectionViewModel(Studio studio) {
        this.studio = studio;
        this.inspecting = studio.work().latest();
    }

    /** Includes handlers that are switched off, because users inspect them before switching them on. */
    List<Subject> subjects() {
        Snapshot now = studio.snapshot().get();
        Map<String, List<Handler>> byTitle = Stream.concat(
                        now.config().handlers().stream(), now.parkedHandlers().stream())
                .collect(Collectors.groupingBy(
                        handler -> title(handler.source()), LinkedHashMap::new, Collectors.toList()));
        return byTitle.entrySet().stream()
                .map(one -> new Subject(LayerColumn.of(one.getValue().get(0).source()), one.getKey(), one.getValue()))
                .toList();
    }

    /** These hooks are untrusted, so they always run in the sandbox and without the project's grants. */
    void inspect(List<Handler> handlers, Consumer<Inspection> then) {
        Overlay drafts = studio.drafts().overlay();
        var runners = new Runners(studio.services().sandbox(), Grants.NONE, null);
        inspecting.start(
                "Trying " + Words.count(handlers.size(), "handler") + " in the sandbox",
                () -> new Inspector(Configuration.load(studio.places(), drafts), runners)
                        .inspect(handlers, Inspector.pluginsOf(handlers), done -> {}),
                then);
    }

    /** Inspects a plugin that need not be installed. The project does not load it afterwards. */
    void inspectFolder(Path folder, Consumer<Inspection> then) {
        Places own = studio.places();
        var places = new Places(own.project(), own.home(), own.configDir(), own.managedDir(), List.of(folder));
        var runners = new Runners(studio.services().sandbox(), Grants.NONE, null);
        inspecting.start(
                "Trying the plugin's handlers in the sandbox",
                () -> {
                    Configuration config = Configuration.load(places);
                    if (!PluginParts.isPlugin(folder, config.view())) {
                        throw new InputException(
                                own.show(folder)
                                        + " is not a plugin. Choose the folder that holds .claude-plugin/plugin.json or hooks/hooks.json.");
                    }
                    List<Handler> handlers = config.handlers().stream()
                            .filter(handler ->
                                    Inspector.pluginsOf(List.of(handler)).contains(folder))
                            .toList();
                    return new Inspector(config, runners).inspect(handlers, List.of(folder), done -> {});
                },
                then);
    }

    private String title(Source source) {
        return source.layer() == Layer.PLUGIN ? source.title() : studio.places().show(source.file());
    }
}
