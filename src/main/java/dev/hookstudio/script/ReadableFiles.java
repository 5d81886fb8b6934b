package dev.hookstudio.script;

import dev.hookstudio.model.Source;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The files that the walk of one handler may read: those of the project, of its plugin, and beside its scripts. */
public final class ReadableFiles {
    private final Path project;
    private final Function<Path, Optional<String>> read;
    private final Map<Path, Optional<String>> texts = new HashMap<>();
    private final Set<Path> roots = new HashSet<>();
    private final Set<Path> lookedFor = new HashSet<>();

    ReadableFiles(Path project, Source source, Function<Path, Optional<String>> read) {
        this.project = project;
        this.read = read;
        roots.add(project);
        Optional.ofNullable(source.plugin()).ifPresent(plugin -> roots.add(plugin.root()));
    }

    /** What {@code git rev-parse --show-toplevel} prints in the project. */
    public String repositoryRoot() {
        return Stream.iterate(project, Objects::nonNull, Path::getParent)
                .filter(folder -> text(folder.resolve(".git/HEAD"))
                        .or(() -> text(folder.resolve(".git")))
                        .isPresent())
                .findFirst()
                .orElse(project)
                .toString();
    }

    /** Whether the file exists and is in a folder that the walk may read. */
    public boolean has(Path file) {
        return within(file) && text(file).isPresent();
    }

    /** The code tests whether a file exists, or writes it, and so is ready to start without it. */
    public void looksFor(Path file) {
        lookedFor.add(file);
    }

    public boolean wasLookedFor(Path file) {
        return lookedFor.contains(file);
    }

    Optional<String> text(Path file) {
        return texts.computeIfAbsent(file, read);
    }

    void addRoot(Path script) {
        Optional.ofNullable(script.getParent()).ifPresent(roots::add);
    }

    boolean within(Path file) {
        return !installed(file) && roots.stream().anyMatch(file::startsWith);
    }

    static boolean installed(Path file) {
        return file.toString().contains("/node_modules/") || file.toString().contains("/site-packages/");
    }
}
