package dev.hookstudio.lint.checks;

import dev.hookstudio.config.FileView;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which programs are on a search path. Each name is looked for once. */
public final class InstalledPrograms {
    private final List<Path> folders;
    private final FileView view;
    private final Map<String, Boolean> found = new HashMap<>();

    InstalledPrograms(List<Path> folders, FileView view) {
        this.folders = folders;
        this.view = view;
    }

    public boolean has(String name) {
        return found.computeIfAbsent(
                name,
                key -> folders.stream()
                        .anyMatch(folder -> Stream.of("", ".exe", ".cmd")
                                .anyMatch(ending -> view.isExecutable(folder.resolve(name + ending)))));
    }

    /** Without a search path, nothing is known to be missing. */
    public boolean lacks(String name) {
        return !folders.isEmpty() && !has(name);
    }
}
