package dev.hookstudio.sandbox.mounts;

import dev.hookstudio.system.Disk;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of thing in a home folder that {@code home-folders.txt} lists. */
public enum HomeFolderKind {
    /** Hidden without an overlay: its tool locks it, and would fail obscurely if it were read-only. */
    CACHE,
    /** Read-only without an overlay. */
    PACKAGES,
    /** Like packages, but changes are reported. */
    PROGRAMS,
    /** There, but empty: tools look at it on the way to settings of their own, which most users lack. */
    PARENT,
    /** Masked where a toolchain, a package folder or a link would show it. */
    SECRET;

    private static final Map<HomeFolderKind, List<String>> LISTED = Resources.rows(
                    HomeFolderKind.class, "home-folders.txt")
            .map(line -> line.split(" ", 2))
            .collect(Collectors.groupingBy(
                    row -> valueOf(row[0]), Collectors.mapping(row -> row[1], Collectors.toList())));

    public List<Path> in(Path home) {
        return LISTED.getOrDefault(this, List.of()).stream()
                .flatMap(listed -> expanded(home, listed))
                .toList();
    }

    private static Stream<Path> expanded(Path folder, String listed) {
        String[] parts = listed.split("/\\*/", 2);
        Path start = folder.resolve(parts[0]);
        return parts.length == 1
                ? Stream.of(start)
                : Disk.children(start).stream().flatMap(child -> expanded(child, parts[1]));
    }
}
