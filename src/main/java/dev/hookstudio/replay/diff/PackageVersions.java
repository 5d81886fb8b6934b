package dev.hookstudio.replay.diff;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.Repository;
import dev.hookstudio.loads.HandlerFiles;
import dev.hookstudio.text.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The versions that a project asks for of the packages that a handler imports or starts. */
final class PackageVersions {
    private static final Pattern USED = Pattern.compile(
            "(?m)(?:(?:require\\(|import\\(|from |import )[\"']|^[ \\t]*+from |\\b(?:npx|bunx) (?:-\\S++ )*+|node_modules/(?:\\.bin/)?)"
                    + "((?:@[\\w-]++/)?[\\w-]++)");

    private static final Pattern IMPORT_LIST =
            Pattern.compile("(?m)(?:^|[;:\"'])[ \\t]*+import ([\\w., ]++)(?=[;#]|$)");

    private static final List<String> MANIFESTS = List.of(
            "package.json",
            "package-lock.json",
            "yarn.lock",
            "pnpm-lock.yaml",
            "bun.lock",
            "requirements.txt",
            "requirements-dev.txt",
            "pyproject.toml",
            "uv.lock",
            "poetry.lock");

    private PackageVersions() {}

    static Set<String> usedBy(HandlerFiles handler) {
        Stream<String> listed = handler.words().found(IMPORT_LIST).stream()
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(name -> name.strip().replaceFirst("[. ].*", ""));
        return Stream.concat(handler.words().found(USED).stream(), listed)
                .filter(name -> !name.isEmpty())
                .collect(toSet());
    }

    /** The manifests and lock files that can say what a handler's packages are. */
    static Stream<Path> manifests(HandlerFiles handler, Path project) {
        Path root = Repository.rootOf(project);
        return Stream.concat(Stream.of(project), handler.scripts().stream().map(Path::getParent))
                .flatMap(folder -> Stream.iterate(folder, Objects::nonNull, Path::getParent))
                .filter(folder -> folder.startsWith(root))
                .distinct()
                .flatMap(folder -> MANIFESTS.stream().map(folder::resolve));
    }

    /** Every version that stands after the package's name in these files. Python installs {@code yaml} as PyYAML. */
    static String of(String name, List<Path> manifests, FileView view) {
        Pattern version = Pattern.compile(
                "(?i)(?<![\\w@-]|@[\\w-]{1,60}/)(?:py|python-)?" + name.replaceAll("[-_]", "[-_]")
                        + "\"?(?:@|: *+(?:\\{\\s*+\"version\": *+)?| *+[=<>~]++ *+|\\s++version = )\"?(?:npm:)?[~^>=]*+(\\d[\\w.+-]*+)");
        return manifests.stream()
                .flatMap(file -> version.matcher(text(file, view)).results())
                .map(match -> match.group(1))
                .distinct()
                .sorted()
                .collect(joining(" "));
    }

    private static String text(Path file, FileView view) {
        try {
            return view.read(file).orElse("");
        } catch (InputException tooLarge) {
            return "";
        }
    }
}
