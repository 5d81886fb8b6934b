package dev.hookstudio.sandbox;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The parts of a home folder that the programs on PATH need. */
final class Toolchains {
    /** For each top folder with programs in it, what they need. The tokens and keyrings next to them stay hidden. */
    private static final Map<String, List<String>> NEEDS = Map.of(
            ".nvm",
            List.of(".nvm"),
            ".pyenv",
            List.of(".pyenv"),
            ".rbenv",
            List.of(".rbenv"),
            ".volta",
            List.of(".volta"),
            ".asdf",
            List.of(".asdf", ".tool-versions"),
            ".bun",
            List.of(".bun"),
            ".npm-global",
            List.of(".npm-global/lib"),
            ".sdkman",
            List.of(".sdkman/candidates"),
            ".cargo",
            List.of(".rustup"),
            ".local",
            List.of(
                    ".local/lib",
                    ".local/pipx",
                    ".local/share/pipx",
                    ".local/share/uv/python",
                    ".local/share/uv/tools",
                    ".local/share/mise",
                    ".local/share/fnm",
                    ".local/share/pnpm"));

    private Toolchains() {}

    static List<Path> of(List<Path> homes, String searchPath) {
        List<Path> needed = new ArrayList<>();
        for (String entry : searchPath.split(File.pathSeparator, -1)) {
            Path folder = Path.of(entry).normalize();
            if (!folder.isAbsolute()
                    || homes.stream().anyMatch(home -> home.startsWith(folder))
                    || !Files.isDirectory(folder)) {
                continue;
            }
            homes.stream()
                    .filter(folder::startsWith)
                    .forEach(home -> NEEDS.getOrDefault(
                                    home.relativize(folder).getName(0).toString(), List.of())
                            .forEach(name -> needed.add(home.resolve(name))));
            needed.add(folder);
            // A virtual environment or a conda prefix keeps its libraries beside its programs.
            Stream.of("lib", "pyvenv.cfg")
                    .filter(name -> homes.stream().noneMatch(home -> home.equals(folder.getParent())))
                    .forEach(name -> needed.add(folder.resolveSibling(name)));
        }
        return needed;
    }
}
