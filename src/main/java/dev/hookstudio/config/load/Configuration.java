package dev.hookstudio.config.load;

import dev.hookstudio.config.FileView;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Lines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * All six layers of a project, read at one moment. Loading runs nothing.
 *
 * @param files highest layer first. The four main settings files are listed even if they do not exist
 * @param plugins all that were found, enabled or not, with hooks or without
 * @param pluginAgents the names of the plugins' agents, as {@code plugin:name}
 * @param unsearched paths that could not be searched, each with a warning that says why
 */
public record Configuration(
        FileView view,
        List<HookFile> files,
        Switches switches,
        EffectiveConfig effective,
        List<Source.Plugin> plugins,
        List<String> pluginAgents,
        Map<Path, String> unsearched) {
    public static final String UNSEEN_POLICY =
            "Policy that comes by MDM or the registry is in no file, and is not shown.";

    public static Configuration load(Places places) {
        return load(places, Overlay.NONE);
    }

    public static Configuration load(Places places, Overlay overlay) {
        var view = new FileView(places, overlay);
        Map<Path, String> unsearched = new TreeMap<>();
        var outer = OuterFolders.of(view, unsearched);
        var server = new ServerPolicy(HookFileReader.read(Source.settings(Layer.MANAGED, places.serverPolicy()), view));
        List<HookFile> files = new ArrayList<>(server.joinedTo(settings(view, outer)));
        // Within a layer, a later file overrides an earlier one.
        List<HookFile> ranked = new ArrayList<>(files);
        ranked.removeIf(server::replaces);
        Collections.reverse(ranked);
        ranked.sort(Comparator.comparing(file -> file.source().layer()));
        var switches = new Switches(ranked, places);
        var plugins = new Plugins(view, switches, outer, unsearched);
        var frontmatter = new FrontmatterFiles(view, outer, unsearched);
        List<Source.Plugin> found = plugins.all();
        files.replaceAll(plugins::withMissing);
        files.addAll(plugins.hookFiles());
        List<HookFile> skills = frontmatter.skills(plugins.skillFolders());
        Stream.concat(frontmatter.agents().stream(), skills.stream())
                .filter(FrontmatterFiles::isWorthListing)
                .forEach(files::add);
        files.replaceAll(file -> switches.silence(file.source())
                .or(() -> plugins.refusal(file.source()))
                .map(file::switchedOff)
                .orElse(file));
        var effective = new EffectiveConfig(
                places,
                files.stream().flatMap(file -> file.handlers().stream()).toList(),
                switches.env(),
                switches.allowList("allowedHttpHookUrls"),
                switches.allowList("httpHookAllowedEnvVars"),
                PermissionReader.read(
                        ranked,
                        skills.stream()
                                .filter(skill -> plugins.refusal(skill.source()).isEmpty())
                                .toList(),
                        places),
                outer.inUse(files),
                unseen(files, switches, unsearched.keySet(), places));
        return new Configuration(
                view,
                List.copyOf(files),
                switches,
                effective,
                found,
                found.stream()
                        .filter(switches::isEnabled)
                        .flatMap(plugin -> frontmatter.agentNames(plugin).stream())
                        .toList(),
                Collections.unmodifiableMap(unsearched));
    }

    /** One warning for each path that could not be searched. */
    public List<String> warnings() {
        return List.copyOf(unsearched.values());
    }

    /** Loads the layers again without some files, so that their effect on the others goes too. */
    public Configuration without(Predicate<Source> unwanted) {
        Overlay overlay = view.overlay();
        Set<Path> deleted = new HashSet<>(overlay.deleted());
        files.stream().filter(file -> unwanted.test(file.source())).forEach(file -> deleted.add(file.path()));
        Map<Path, Overlay.Content> written = new HashMap<>(overlay.written());
        written.keySet().removeAll(deleted);
        return load(places(), new Overlay(overlay.projectFolder(), written, deleted));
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

    /** The names of the agents, or of the skills. */
    public List<String> owners(Layer layer) {
        Stream<String> named = files.stream()
                .filter(file -> file.source().layer() == layer)
                .map(file -> file.source().owner());
        return Stream.concat(named, layer == Layer.AGENT ? pluginAgents.stream() : Stream.empty())
                .distinct()
                .toList();
    }

    /** One line for each problem that makes hooks go missing, with its file and position. */
    public List<String> troubles() {
        return troubles(fault -> true);
    }

    public List<String> troubles(Predicate<Fault> counts) {
        Stream<String> faults = files.stream().flatMap(file -> {
            var lines = new Lines(file.text());
            return file.faults().stream()
                    .filter(counts)
                    .map(fault -> places().show(file.path()) + ":"
                            + lines.place(fault.span().start()) + ": " + fault.message());
        });
        return Stream.concat(faults, warnings().stream()).toList();
    }

    private static List<String> unseen(List<HookFile> files, Switches switches, Set<Path> unsearched, Places places) {
        // An unreadable settings file matters even with its hooks disabled: it may hold switches and rules.
        Stream<Path> unread = files.stream()
                .filter(file -> file.isUnread()
                        && (file.source().layer().isSettings()
                                || switches.silence(file.source()).isEmpty()))
                .map(HookFile::path);
        Stream<String> plugins = files.stream()
                .flatMap(file -> file.faults().stream())
                .filter(fault -> fault.loss() == Fault.Loss.UNSEEN)
                .map(Fault::cause);
        Stream<String> refused = files.stream()
                .filter(file -> file.faults().stream().anyMatch(fault -> fault.loss() == Fault.Loss.START))
                .map(file -> "Claude Code refuses to start until " + places.show(file.path()) + " is mended");
        return Stream.of(
                        refused,
                        Stream.concat(unread, unsearched.stream())
                                .map(path -> "the studio could not read " + places.show(path)),
                        plugins)
                .flatMap(reasons -> reasons)
                .distinct()
                .toList();
    }

    private static List<HookFile> settings(FileView view, OuterFolders outer) {
        Places places = view.places();
        List<Source> sources = new ArrayList<>(List.of(Source.settings(Layer.MANAGED, places.settings(Layer.MANAGED))));
        view.find(
                        places.managedDir().resolve("managed-settings.d"),
                        1,
                        file -> file.getFileName().toString().matches("[^.].*\\.json"))
                .forEach(file -> sources.add(Source.settings(Layer.MANAGED, file)));
        sources.add(Source.settings(Layer.LOCAL, places.settings(Layer.LOCAL)));
        outer.main()
                .map(root -> places.withProject(root).settings(Layer.LOCAL))
                .filter(file -> view.isFile(file) || view.readFailure(file).isPresent())
                .ifPresent(file -> sources.add(Source.settings(Layer.LOCAL, file)));
        Stream.of(Layer.PROJECT, Layer.USER)
                .forEach(layer -> sources.add(Source.settings(layer, places.settings(layer))));
        return sources.stream().map(source -> HookFileReader.read(source, view)).toList();
    }
}
