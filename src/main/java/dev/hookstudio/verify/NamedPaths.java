package dev.hookstudio.verify;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.system.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the paths that a call may name, since a link among them can change its verdict. It reads no shell: any word may
 * be a path, and one too many does no harm.
 */
record NamedPaths(Places places) {
    private static final int MAX_LENGTH = 4096;
    private static final List<Pattern> WORDS = Stream.of(
                    "([^\\s'\"`;&|<>()=]+)", "((?:[^\\s'\"`;&|<>()=\\\\]|\\\\.)++)", "'([^']+)'", "\"([^\"]+)\"")
            .map(Pattern::compile)
            .toList();
    private static final Pattern GLOB = Pattern.compile("[^/]*[*?\\[].*", Pattern.DOTALL);

    /** The folder that the call was made in. */
    Path folderOf(HookEvent call) {
        return resolve(places.project(), call.cwd()).orElse(places.project()).normalize();
    }

    /** What a file tool is given. */
    Optional<Path> fileOf(HookEvent call) {
        return call.toolPath().flatMap(text -> resolve(folderOf(call), text));
    }

    Set<Path> in(HookEvent call) {
        Set<Path> found = new LinkedHashSet<>();
        fileOf(call).ifPresent(found::add);
        List<String> words = WORDS.stream()
                .flatMap(pattern -> pattern.matcher(call.command()).results())
                .map(NamedPaths::unescaped)
                .distinct()
                .toList();
        Set<Path> starts = new LinkedHashSet<>(List.of(folderOf(call)));
        if (words.contains("cd") || words.contains("-C")) {
            words.forEach(word ->
                    resolve(folderOf(call), word).filter(Files::isDirectory).ifPresent(starts::add));
        }
        starts.forEach(start -> words.forEach(word -> found.addAll(pathsOf(start, word))));
        return found;
    }

    /** A glob stands for the links in its folder. */
    private List<Path> pathsOf(Path start, String word) {
        if (word.length() > MAX_LENGTH) {
            return List.of();
        }
        String plain = GLOB.matcher(word).replaceFirst("");
        return resolve(start, plain).stream()
                .flatMap(path -> Stream.concat(
                        Stream.of(path),
                        plain.equals(word)
                                ? Stream.of()
                                : Disk.children(path).stream().filter(Files::isSymbolicLink)))
                .toList();
    }

    private static String unescaped(MatchResult word) {
        return word.group(1).replace("\\", "");
    }

    private Optional<Path> resolve(Path start, String text) {
        if (text.length() > MAX_LENGTH || text.contains("\0")) {
            return Optional.empty();
        }
        String path = text.replaceFirst("^\\$\\{?HOME}?", "~").replaceFirst("^\\$\\{?PWD}?", ".");
        return Optional.of(
                (path + "/").startsWith("~/") ? places.home().resolve("." + path.substring(1)) : start.resolve(path));
    }
}
