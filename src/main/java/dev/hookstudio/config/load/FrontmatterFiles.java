package dev.hookstudio.config.load;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.FileView;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds agents, skills and command files, and their names. If two share a name, the first wins. */
final class FrontmatterFiles {
    private static final int MAX_DEPTH = 8;

    private final FileView view;
    private final OuterFolders outer;
    private final Map<Path, String> unsearched;

    FrontmatterFiles(FileView view, OuterFolders outer, Map<Path, String> unsearched) {
        this.view = view;
        this.outer = outer;
        this.unsearched = unsearched;
    }

    List<HookFile> agents() {
        return firstOfEachName(
                Stream.of(Stream.of(managed("agents")), outer.foldersOf("agents", view), Stream.of(user("agents")))
                        .flatMap(folders -> folders)
                        .distinct()
                        .flatMap(folder -> markdown(folder, "Agents"))
                        .map(this::agent));
    }

    /** A skill hides a command file, and the user's hides the project's. */
    List<HookFile> skills(Map<Source.Plugin, List<Path>> foldersOfPlugins) {
        return firstOfEachName(Stream.of(
                        usersFirst("skills").flatMap(folder -> skillsIn(folder, null)),
                        usersFirst("commands").flatMap(this::commandsIn),
                        foldersOfPlugins.entrySet().stream()
                                .flatMap(plugin -> plugin.getValue().stream()
                                        .flatMap(folder -> skillsIn(folder, plugin.getKey()))))
                .flatMap(files -> files));
    }

    /** Command files, the skills of plugins and files that do not parse are listed only if they may have hooks. */
    static boolean isWorthListing(HookFile file) {
        boolean own = file.source().layer() == Layer.AGENT
                || (file.source().plugin() == null && file.path().endsWith("SKILL.md"));
        return (own && file.document() != null)
                || file.isUnread()
                || file.text().contains("\nhooks")
                || !file.handlers().isEmpty();
    }

    /** A plugin's agents have no hooks of their own, but events carry their names. */
    List<String> agentNames(Source.Plugin plugin) {
        return view.list(plugin.root().resolve("agents"), 1).stream()
                .filter(path -> path.toString().endsWith(".md"))
                .map(path -> plugin.name() + ":" + agent(path).source().owner())
                .toList();
    }

    private Stream<Path> usersFirst(String kind) {
        return Stream.concat(Stream.of(managed(kind), user(kind)), outer.foldersOf(kind, view))
                .distinct();
    }

    private Path managed(String kind) {
        return view.places().managedDir().resolve(".claude").resolve(kind);
    }

    private Path user(String kind) {
        return view.places().configDir().resolve(kind);
    }

    private HookFile agent(Path path) {
        HookFile file = HookFileReader.read(
                new Source(Layer.AGENT, path, stem(path.getFileName().toString()), null), view);
        Document document = file.document();
        if (document == null) {
            return file;
        }
        String name = Json.text(document.valueAt(Pointer.of("name")));
        HookFile named = name.isEmpty() || name.equals(file.source().owner())
                ? file
                : HookFileReader.read(new Source(Layer.AGENT, path, name, null), file.text());
        return named.lacks()
                .map(key -> named.switchedOff("The agent has no " + key + ", so Claude Code skips it"))
                .orElse(named);
    }

    private Stream<HookFile> skillsIn(Path root, Source.@Nullable Plugin plugin) {
        return view.find(root, 2, file -> file.endsWith("SKILL.md")).stream().map(path -> {
            Path folder = path.endsWith("SKILL.md") ? requireNonNull(path.getParent()) : path;
            String name = (plugin == null ? "" : plugin.name() + ":") + folder.getFileName();
            HookFile file = HookFileReader.read(new Source(Layer.SKILL, path, name, plugin), view);
            String own = Json.text(file.setting("name"));
            return plugin == null || own.isEmpty()
                    ? file
                    : HookFileReader.read(
                            new Source(Layer.SKILL, path, plugin.name() + ":" + own, plugin), file.text());
        });
    }

    private Stream<HookFile> commandsIn(Path root) {
        return markdown(root, "Command files").map(path -> {
            String name = stem(root.relativize(path).toString().replace(File.separatorChar, ':'));
            return HookFileReader.read(new Source(Layer.SKILL, path, name, null), view);
        });
    }

    private Stream<Path> markdown(Path root, String what) {
        List<Path> found = new ArrayList<>();
        for (Path path : view.find(root, MAX_DEPTH, file -> file.toString().endsWith(".md") || view.isFolder(file))) {
            if (view.isFolder(path) && FileView.levels(root, path) == MAX_DEPTH) {
                unsearched.put(
                        path,
                        what + " may be missing: " + path + ": nested deeper than " + MAX_DEPTH
                                + " folders, the limit");
            } else {
                found.add(path);
            }
        }
        return found.stream();
    }

    private List<HookFile> firstOfEachName(Stream<HookFile> found) {
        Map<String, Path> first = new HashMap<>();
        List<HookFile> files = new ArrayList<>();
        for (HookFile file : found.toList()) {
            Optional<Path> earlier = Optional.ofNullable(
                    file.holdsItsName() ? first.putIfAbsent(file.source().owner(), file.path()) : null);
            files.add(earlier.map(view.places()::show)
                    .map(path -> file.switchedOff("It is hidden by " + path + ", which has the same name"))
                    .orElse(file));
        }
        return files;
    }

    private static String stem(String name) {
        return name.replaceFirst("\\.md$", "");
    }
}
