package dev.hookstudio.sync;

import dev.hookstudio.match.Wildcard;
import dev.hookstudio.model.Handler;
import dev.hookstudio.protect.ProtectionScript;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files that some handlers need, as far as reading their code tells. */
final class LoadedFiles {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_./*-]{2,200}+");
    private static final Pattern QUOTED = Pattern.compile("(?<=[\"'])[\\p{L}\\p{N}_./ -]{3,200}+(?=[\"'])");
    private static final List<Predicate<String>> NEVER_TAKEN = Resources.rows(LoadedFiles.class, "never-taken.txt")
            .map(Wildcard::of)
            .toList();

    /** These only compare or print a path, or write to it. */
    private static final String NOT_READERS = "[ [[ test echo printf touch tee rm mkdir git";

    /** Scripts, and the data that they name in the folders for hooks. */
    final Set<Path> own = new TreeSet<>();

    /** Files elsewhere in the project that a command is given. A project may have its own under the same name. */
    final Set<Path> given = new TreeSet<>();

    /** Scripts that are personal, secret or installed. */
    final Set<Path> leftBehind = new TreeSet<>();

    /** Scripts that a link or {@code ..} finds outside the project. */
    final Set<Path> outside = new TreeSet<>();

    /** The environment variables that the code reads. */
    final Set<String> variables = new TreeSet<>();

    private final SyncedProject project;
    private final Path root;

    LoadedFiles(SyncedProject project, List<Handler> handlers) {
        this.project = project;
        this.root = project.places.project();
        var reader = new ScriptReader(project.places, this::text);
        handlers.forEach(handler -> add(handler, reader.of(handler)));
        given.removeAll(own);
    }

    boolean contains(Path file) {
        return own.contains(file) || given.contains(file);
    }

    private void add(Handler handler, HandlerFacts facts) {
        variables.addAll(facts.variables());
        List<Path> scripts = Stream.of(
                        facts.files().stream(),
                        facts.all(ScriptFact.StartsScript.class).stream().map(ScriptFact.StartsScript::file),
                        facts.all(ScriptFact.LoadsFile.class).stream().map(ScriptFact.LoadsFile::file))
                .flatMap(paths -> paths)
                .filter(Objects::nonNull)
                .map(Path::normalize)
                .filter(project.view::isFile)
                .toList();
        for (Path script : scripts) {
            if (!script.startsWith(root)) {
                // A path from the top or from the home folder means the same in every project.
                if (facts.scripts().stream().anyMatch(code -> climbsTo(script, code.text()))) {
                    outside.add(script);
                }
            } else if (isNeverTaken(script)) {
                leftBehind.add(script);
            } else {
                take(script);
            }
        }
        takeNamed(handler.target(), root);
        Stream.concat(
                        arguments(facts),
                        facts.all(ScriptFact.NeedsFile.class).stream().map(ScriptFact.NeedsFile::file))
                .filter(file -> isShared(file) && project.holds(file))
                .forEach(given::add);
    }

    private void take(Path file) {
        if (!project.holds(file)) {
            outside.add(file);
        } else if (own.add(file)) {
            if (file.endsWith(Path.of(ProtectionScript.FOLDER, ProtectionScript.NAME))) {
                ProtectionScript.FILES.stream()
                        .map(file::resolveSibling)
                        .filter(this::isShared)
                        .forEach(this::take);
            } else if (!file.toString().matches(".*\\.(md|txt)")) {
                text(file).ifPresent(text -> takeNamed(text, file.resolveSibling("")));
            }
        }
    }

    /** A path's start is often a variable, so each of its endings is tried, from the project and beside the text. */
    private void takeNamed(String text, Path beside) {
        Path hooks = root.resolve(".claude");
        Stream.of(WORD, QUOTED)
                .flatMap(pattern -> pattern.matcher(text).results())
                .map(MatchResult::group)
                .distinct()
                .flatMap(LoadedFiles::endings)
                .flatMap(ending -> Stream.of(root, beside).flatMap(folder -> matches(folder, ending)))
                .filter(file -> file.startsWith(hooks) || isDataIn(beside, file))
                .filter(this::isShared)
                .toList()
                .forEach(this::take);
    }

    /** A program that is only named is more likely one that the guard stops, such as scripts/deploy.sh. */
    private boolean isDataIn(Path folder, Path file) {
        return !folder.equals(root) && file.startsWith(folder) && !project.view.isExecutable(file);
    }

    private static Stream<String> endings(String word) {
        List<String> names =
                Stream.of(word.split("/", -1)).filter(name -> !name.isEmpty()).toList();
        return IntStream.range(0, names.size()).mapToObj(from -> String.join("/", names.subList(from, names.size())));
    }

    /** The file of that name, or the files of a glob such as {@code checks/*.sh}. */
    private Stream<Path> matches(Path folder, String name) {
        int star = name.indexOf('*');
        int slash = name.lastIndexOf('/');
        if (star < 0) {
            return Stream.of(folder.resolve(name).normalize());
        }
        Path inner = folder.resolve(name.substring(0, Math.max(0, Math.min(slash, star))))
                .normalize();
        // A bare star is more often a pattern for the call than for the folder of the script.
        if (slash < 0 || star < slash || !inner.startsWith(root) || inner.equals(root.resolve(".claude"))) {
            return Stream.empty();
        }
        return project.view.list(inner, 1).stream()
                .filter(file -> Wildcard.matches(name.substring(slash + 1), String.valueOf(file.getFileName())));
    }

    private Stream<Path> arguments(HandlerFacts facts) {
        return facts.all(ScriptFact.Runs.class).stream()
                .map(ScriptFact.Runs::words)
                .filter(words -> !words.isEmpty() && !Words.isOneOf(words.get(0).text(), NOT_READERS))
                .flatMap(words -> words.stream().skip(1))
                .map(ScriptFact.Runs.ExpandedWord::text)
                .filter(word -> word.contains("/") && !word.contains("\0"))
                .map(word -> root.resolve(word).normalize());
    }

    private static boolean climbsTo(Path script, String code) {
        return Pattern.compile("\\.\\./[^\\s\"']{0,200}" + Pattern.quote(String.valueOf(script.getFileName())))
                .matcher(code)
                .find();
    }

    /** The settings are taken entry by entry, never whole. */
    private boolean isShared(Path file) {
        return file.startsWith(root)
                && project.view.isFile(file)
                && !isNeverTaken(file)
                && !project.name(file).equals(SharedPart.SETTINGS);
    }

    private boolean isNeverTaken(Path file) {
        return Stream.of(project.name(file).split("/", -1))
                .anyMatch(name -> NEVER_TAKEN.stream().anyMatch(pattern -> pattern.test(name)));
    }

    private Optional<String> text(Path file) {
        return isShared(file) && project.holds(file) ? project.view.read(file) : Optional.empty();
    }
}
