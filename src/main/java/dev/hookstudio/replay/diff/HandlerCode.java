package dev.hookstudio.replay.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Handler;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One version of a handler, and what it loads: its scripts, and the data that they name or keep beside them. The
 * project's files that it merely inspects, as a linter or {@code git status} does, are no part of it.
 */
final class HandlerCode {
    private static final Pattern FILE_NAME = Pattern.compile("[\\p{L}\\p{N}_./-]{3,200}+");
    /** Variables that change what any program is or loads. */
    private static final Pattern STEERING = Pattern.compile("\\w*PATH|NODE_OPTIONS|BASH_ENV|LD_PRELOAD");

    private static final String PACKAGE_RUNNERS = "npm pnpm yarn bun";
    private static final Map<String, String> TASK_FILES = Map.of("make", "Makefile", "just", "justfile");

    final Handler handler;
    final HandlerFacts facts;

    private final Configuration config;
    private final Path project;
    private final Set<Path> files = new LinkedHashSet<>();
    private final List<String> texts = new ArrayList<>();
    private final Map<String, String> packageScripts = new TreeMap<>();

    HandlerCode(Handler handler, Configuration config, ScriptReader scripts) {
        this.handler = handler;
        this.config = config;
        this.project = config.places().project();
        this.facts = scripts.of(handler);
        texts.add(handler.target() + " " + handler.fields().path("headers"));
        Stream.of(
                        facts.files().stream(),
                        facts.all(ScriptFact.StartsScript.class).stream().map(ScriptFact.StartsScript::file),
                        facts.all(ScriptFact.LoadsFile.class).stream().map(ScriptFact.LoadsFile::file))
                .flatMap(paths -> paths)
                .filter(Objects::nonNull)
                .forEach(this::load);
        facts.all(ScriptFact.StartsProgram.class).forEach(program -> loadTasks(program.name()));
        List<Path> beside = folders(files);
        List<Path> data = Stream.of(
                        texts.stream()
                                .flatMap(text -> named(text, beside))
                                .filter(file -> beside.stream().anyMatch(file::startsWith)),
                        texts.stream().flatMap(ReadingLines::of).flatMap(line -> named(line, beside)),
                        arguments())
                .flatMap(paths -> paths)
                .filter(file -> isOwn(file) && !FileDiff.hasProseName(file))
                .toList();
        files.addAll(data);
    }

    static Optional<String> text(FileView view, Path file) {
        try {
            return view.read(file);
        } catch (InputException tooLargeOrClosed) {
            return Optional.empty();
        }
    }

    /** What it is known to load without running it. The files need not exist. */
    Set<Path> files() {
        return files;
    }

    /** Its command, and the code that it loads. */
    List<String> texts() {
        return texts;
    }

    /** The entries of package.json that it runs, by name. */
    Map<String, String> packageScripts() {
        return packageScripts;
    }

    boolean uses(String variable) {
        return STEERING.matcher(variable).matches() || spells(variable);
    }

    /** Those of the files that a run opened which it loaded. */
    Set<Path> loadedAmong(Collection<Path> opened) {
        Set<Path> loaded = new LinkedHashSet<>(files);
        List<Path> rest = new ArrayList<>(opened.stream().filter(this::isOwn).toList());
        rest.stream().filter(this::isNamed).forEach(loaded::add);
        List<Path> beside = folders(loaded);
        rest.stream().filter(file -> beside.stream().anyMatch(file::startsWith)).forEach(loaded::add);
        return loaded;
    }

    /** By its file name, or as a Python module. */
    private boolean isNamed(Path file) {
        String name = String.valueOf(file.getFileName());
        String module = file.startsWith(project) && name.endsWith(".py")
                ? "-m "
                        + project.relativize(file)
                                .toString()
                                .replaceFirst("\\.py$", "")
                                .replace('/', '.')
                : name;
        return spells(name) || spells(module);
    }

    private boolean spells(String word) {
        return texts.stream()
                .filter(text -> text.contains(word))
                .anyMatch(text -> Pattern.compile("(?<!\\w)" + Pattern.quote(word) + "(?!\\w)")
                        .matcher(text)
                        .find());
    }

    /** Settings are compared by what they mean, so a handler that names them does not differ with them. */
    private boolean isOwn(Path file) {
        return config.file(file).isEmpty();
    }

    private void load(Path file) {
        if (files.add(file)) {
            text(config.view(), file).ifPresent(texts::add);
        }
    }

    /** A task runner starts what its own file says. */
    private void loadTasks(String program) {
        if (TASK_FILES.containsKey(program)) {
            load(project.resolve(TASK_FILES.get(program)));
        } else if (Words.isOneOf(program, PACKAGE_RUNNERS)) {
            JsonNode scripts = packageJson().path("scripts");
            facts.all(ScriptFact.Runs.class).stream()
                    .filter(run -> run.has(program))
                    .flatMap(run -> Json.keys(scripts).stream().filter(run::has))
                    .forEach(name -> {
                        String line = Json.text(scripts.path(name));
                        packageScripts.put(name, line);
                        texts.add(line);
                        named(line, List.of()).forEach(this::load);
                    });
        }
    }

    private JsonNode packageJson() {
        try {
            return Json.parse(
                    text(config.view(), project.resolve("package.json")).orElse("{}"));
        } catch (InputException npmFailsToo) {
            return Json.object();
        }
    }

    /** The files that its commands are given by a path, such as a list for {@code grep -f}. */
    private Stream<Path> arguments() {
        return facts.all(ScriptFact.Runs.class).stream()
                .flatMap(run -> run.words().stream())
                .map(ScriptFact.Runs.ExpandedWord::text)
                .filter(word -> word.contains("/") && !word.contains("\0"))
                .map(word -> project.resolve(word).normalize())
                .filter(config.view()::isFile);
    }

    /** The existing files that a text may name. A path's start is often a variable, so each of its endings is tried. */
    private Stream<Path> named(String text, List<Path> folders) {
        return FILE_NAME
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> word.matches(".*(\\.\\p{Alpha}\\w*|\\w/[\\w-]+)"))
                .distinct()
                .map(Path::of)
                .flatMap(path -> IntStream.range(0, path.getNameCount())
                        .mapToObj(from -> path.subpath(from, path.getNameCount())))
                .flatMap(ending -> Stream.concat(Stream.of(project), folders.stream())
                        .map(folder -> folder.resolve(ending).normalize()))
                .distinct()
                .filter(config.view()::isFile);
    }

    /** The folders that are for hooks: {@code .claude}, a plugin, and where these scripts lie, below the project. */
    private List<Path> folders(Collection<Path> scripts) {
        return Stream.of(
                        Stream.of(project.resolve(".claude")),
                        Stream.ofNullable(handler.source().plugin()).map(plugin -> plugin.root()),
                        scripts.stream().map(Path::getParent))
                .flatMap(paths -> paths)
                .filter(folder -> folder != null && !project.startsWith(folder))
                .distinct()
                .toList();
    }
}
