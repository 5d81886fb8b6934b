package dev.hookstudio.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hookstudio.sandbox.sealed.SealedView;
import dev.hookstudio.system.Disk;
import dev.hookstudio.system.SearchPath;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The user's Claude Code, and the files that it needs to start: a binary alone, or a script with what it starts. */
final class ClientInstall {
    private static final int MAX_SCRIPT_BYTES = 16_384;
    private static final Pattern SHEBANG = Pattern.compile("#! *(\\S*/env +(?:-S +)?)?(\\S+)");
    /** A path in a wrapper: after {@code ~} or {@code $HOME}, after another variable or {@code $(…)}, or absolute. */
    private static final Pattern NAMED_PATH =
            Pattern.compile("(?:(~|\\$\\{?HOME}?)|(\\$\\{?\\w+}?|\\)))?\"?/([^\"'\\n\\x00$;]+)");

    private final Path program;
    private final Path home;
    private final Set<Path> needed = new LinkedHashSet<>();
    /** Where the interpreters that scripts name without a path were found. */
    private final Set<Path> binFolders = new LinkedHashSet<>();

    /** A bare name is looked for on the PATH, as a shell would. */
    ClientInstall(Path given, Path home) {
        this.home = home;
        this.program = given.startsWith("~")
                ? home.resolve(Path.of("~").relativize(given))
                : given.getParent() == null && !Files.isRegularFile(given)
                        ? onPath(given.toString()).orElse(given.toAbsolutePath())
                        : given.toAbsolutePath();
        if (!isProgram(program)) {
            throw new InputException(given + ": " + (Files.exists(program) ? "not a program" : "no such file"));
        }
        add(program);
    }

    Path program() {
        return program;
    }

    String searchPath() {
        return Stream.concat(binFolders.stream().map(Path::toString), Stream.of("/usr/local/bin", "/usr/bin", "/bin"))
                .collect(Collectors.joining(":"));
    }

    void addTo(SealedView view) {
        needed.forEach(view::show);
    }

    private void add(Path file) {
        if (!needed.add(file)) {
            return;
        }
        Path real = Disk.realPath(file);
        String script = startOf(real);
        Matcher shebang = SHEBANG.matcher(script);
        if (!script.isEmpty() || isJavaScript(real)) {
            packagesAround(real).ifPresent(needed::add);
        }
        if (!shebang.lookingAt()) {
            return;
        }
        String interpreter = shebang.group(2);
        if (shebang.group(1) == null) {
            Stream.of(Path.of(interpreter)).filter(ClientInstall::isProgram).forEach(this::add);
        } else {
            addFromPath(interpreter);
        }
        if (interpreter.endsWith("sh")) {
            addStartedBy(script, requireNonNull(real.getParent()));
        }
    }

    /** A variable other than HOME is taken for the wrapper's own folder, which is how package managers write them. */
    private void addStartedBy(String wrapper, Path folder) {
        if (wrapper.contains("node ")) {
            addFromPath("node");
        }
        // Between quotes, a path may hold spaces. Elsewhere they part one word from the next.
        Stream.of(wrapper, wrapper.replace(' ', '\n'))
                .flatMap(text -> NAMED_PATH.matcher(text).results())
                .map(named -> (named.group(1) != null ? home : named.group(2) != null ? folder : Path.of("/"))
                        .resolve(named.group(3)))
                .filter(file -> isProgram(file) || isJavaScript(file))
                .forEach(this::add);
    }

    private void addFromPath(String name) {
        onPath(name).ifPresent(found -> {
            binFolders.add(found.getParent());
            add(found);
        });
    }

    /** The outermost {@code node_modules}, since a package's dependencies may lie anywhere in it. */
    private static Optional<Path> packagesAround(Path file) {
        return Stream.iterate(file, path -> path != null, Path::getParent)
                .filter(path -> path.endsWith("node_modules"))
                .reduce((inner, outer) -> outer);
    }

    private static Optional<Path> onPath(String name) {
        return SearchPath.current().folders().stream()
                .filter(Path::isAbsolute)
                .map(folder -> folder.resolve(name))
                .filter(ClientInstall::isProgram)
                .findFirst();
    }

    private static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }

    private static boolean isJavaScript(Path file) {
        return file.toString().matches(".*\\.[cm]?js") && Files.isRegularFile(file);
    }

    /** The beginning of a script; empty for any other file. */
    private static String startOf(Path file) {
        try (InputStream content = Files.newInputStream(file)) {
            String start = new String(content.readNBytes(2), UTF_8);
            return start.equals("#!") ? start + new String(content.readNBytes(MAX_SCRIPT_BYTES), UTF_8) : "";
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }
}
