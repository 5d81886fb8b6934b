package dev.hookstudio.sandbox.mounts;

import dev.hookstudio.system.Disk;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.text.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the programs on PATH need of folders that are otherwise hidden. */
final class Toolchains {
    /** The folder that the paths on a line of {@code toolchains.txt} are relative to. */
    private enum Base {
        HOME,
        PREFIX
    }

    private record ToolFiles(Base base, String marker, List<String> paths) {
        static ToolFiles parse(String line) {
            List<String> words = List.of(line.split(" ", -1));
            return new ToolFiles(Base.valueOf(words.get(0)), words.get(1), words.subList(2, words.size()));
        }

        Stream<Path> of(Path programs, List<Path> homes) {
            Stream<Path> bases = switch (base) {
                case HOME -> homes.stream().filter(home -> programs.startsWith(home.resolve(marker)));
                case PREFIX -> prefixes(programs, homes).filter(prefix -> Files.exists(prefix.resolve(marker)));
            };
            return bases.flatMap(folder -> paths.stream().map(folder::resolve));
        }
    }

    private static final List<ToolFiles> NEEDS = Resources.rows(Toolchains.class, "toolchains.txt")
            .map(ToolFiles::parse)
            .toList();

    private final List<Path> homes;
    private final List<Path> onPath;

    /** Ignores PATH entries inside a {@code cloned} project, whose marker files and links could lead anywhere. */
    Toolchains(List<Path> homes, String searchPath, Predicate<Path> cloned) {
        this.homes = homes;
        this.onPath = OperatingSystem.current().folders(searchPath).stream()
                .map(entry -> Path.of(entry).normalize())
                .filter(folder -> folder.isAbsolute() && !holdsAHome(folder, homes) && Files.isDirectory(folder))
                .filter(folder ->
                        !cloned.test(folder) && prefixes(folder, homes).noneMatch(cloned))
                .distinct()
                .toList();
    }

    /** The folders on PATH, each after what it needs. */
    Stream<Path> folders() {
        return onPath.stream()
                .flatMap(programs -> Stream.of(
                                NEEDS.stream().flatMap(need -> need.of(programs, homes)),
                                // An unpacked Node or JDK has no marker file, and keeps its libraries beside its
                                // programs.
                                prefixes(programs, homes).limit(1).map(prefix -> prefix.resolve("lib")),
                                Stream.of(programs))
                        .flatMap(paths -> paths))
                .distinct();
    }

    /** The programs that are links, in those folders on PATH that are asked for. */
    Stream<Path> linkedPrograms(Predicate<Path> folders) {
        return onPath.stream()
                .filter(folders)
                .flatMap(folder -> Disk.children(folder).stream())
                .filter(file -> Files.isSymbolicLink(file) && Files.isRegularFile(file) && Files.isExecutable(file));
    }

    private static Stream<Path> prefixes(Path programs, List<Path> homes) {
        return Stream.iterate(
                programs.getParent(), folder -> folder != null && !holdsAHome(folder, homes), Path::getParent);
    }

    private static boolean holdsAHome(Path folder, List<Path> homes) {
        return homes.stream().anyMatch(home -> home.startsWith(folder));
    }
}
