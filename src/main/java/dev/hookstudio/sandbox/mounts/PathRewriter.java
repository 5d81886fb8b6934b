package dev.hookstudio.sandbox.mounts;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Replaces the paths of folders with those of their copies, and back. */
public final class PathRewriter {
    private final Map<String, String> copies;
    private final Pattern originals;

    public PathRewriter(List<Mirror> moved) {
        this(moved, UnaryOperator.identity());
    }

    private PathRewriter(List<Mirror> moved, UnaryOperator<String> spelling) {
        this.copies = moved.stream()
                .collect(Collectors.toMap(
                        mirror -> spelling.apply(mirror.at().toString()),
                        mirror -> spelling.apply(mirror.upper().toString()),
                        (first, second) -> first));
        this.originals = anyOf(copies.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed()));
    }

    /** For JSON text, where a path's backslashes and quotes are escaped. */
    public static PathRewriter inJson(List<Mirror> moved) {
        return new PathRewriter(
                moved, path -> String.valueOf(JsonStringEncoder.getInstance().quoteAsString(path)));
    }

    public String toCopies(String text) {
        return originals.matcher(text).replaceAll(found -> Matcher.quoteReplacement(copies.get(found.group())));
    }

    public String toOriginals(String text) {
        String restored = text;
        for (Map.Entry<String, String> folder : copies.entrySet()) {
            restored = restored.replace(folder.getValue(), folder.getKey());
        }
        return restored;
    }

    /** Finds a copied folder that the input names and the code hard-codes. The code cannot match the copy's path. */
    public Optional<Path> hardCodedFolder(String input, String code, Path home) {
        return originals
                .matcher(input)
                .results()
                .map(found -> Path.of(found.group()))
                .filter(folder -> {
                    String spelling = folder.startsWith(home) && !folder.equals(home)
                            ? "/" + home.relativize(folder)
                            : folder.toString();
                    return anyOf(Stream.of(spelling)).matcher(code).find();
                })
                .findFirst();
    }

    private static Pattern anyOf(Stream<String> folders) {
        return Pattern.compile(folders.map(Pattern::quote).collect(joining("|", "(?:", ")(?![\\w.-])")));
    }
}
