package dev.hookstudio.loads;

import static java.util.stream.Collectors.toCollection;

import dev.hookstudio.config.Repository;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one handler loads, as far as its code tells: its scripts, and the data that they name. The files that it only
 * inspects, as a linter does, are no part of it. Neither are the settings, which are read entry by entry.
 */
public final class HandlerFiles {
    /** These only compare or print a path, or write to it. */
    private static final String NOT_READERS = "[ [[ test echo printf touch tee rm mkdir git";

    /** A call that may read a file, or start a program that does. Reading the event from stdin is none. */
    private static final Pattern OPENS = Pattern.compile(
            "(?i)(?<![a-z]|stdin\\.|json\\.)(open|read|load)(?!\\w*stdin)\\w*+\\((?!0|[^()]{0,20}stdin)|subprocess|child_process");

    /** A shell's {@code <file}. */
    private static final Pattern REDIRECTS = Pattern.compile("(?<!<)< *+(?!/dev/)[\"$\\w.]");

    private static final Pattern LIST_NAME = Pattern.compile(".*\\.(txt|json|ya?ml|toml|conf|ini|csv|rego)");

    private final Handler handler;
    private final HandlerFacts facts;
    private final HandlerFilesReader reader;
    private final Places places;
    private final Set<Path> scripts = new LinkedHashSet<>();
    private final Set<Path> data = new TreeSet<>();
    private final Set<Path> elsewhere;
    private final Set<Path> given;
    private final List<Path> hookFolders;
    private final Tasks tasks;
    private final CodeWords words;
    private final boolean opensFiles;

    HandlerFiles(Handler handler, HandlerFacts facts, HandlerFilesReader reader) {
        this.handler = handler;
        this.facts = facts;
        this.reader = reader;
        this.places = reader.view.places();
        List<List<String>> commands = facts.all(ScriptFact.Runs.class).stream()
                .map(run -> run.words().stream().map(word -> word.text()).toList())
                .filter(command -> !command.isEmpty())
                .toList();
        this.tasks = new Tasks(commands, reader);
        addScripts(commands);
        this.hookFolders = hookFoldersWith(
                scripts.stream().filter(script -> reader.text(script).isPresent()));

        List<String> values = facts.variables().stream()
                .map(reader.env::get)
                .filter(Objects::nonNull)
                .toList();
        List<String> texts = new ArrayList<>(values);
        texts.addAll(tasks.texts.values());
        texts.add(handler.target() + " " + handler.fields().path("headers"));
        scripts.forEach(script -> reader.text(script).ifPresent(texts::add));
        var code = new CodeWords(texts);
        this.opensFiles = opensFiles(code);
        this.elsewhere = search(code, startingFolders());

        List<String> arguments = Stream.concat(
                        values.stream(), commands.stream().flatMap(HandlerFiles::read))
                .toList();
        this.given = elsewhere.stream().filter(file -> isGiven(file, arguments)).collect(toCollection(TreeSet::new));
        addTexts(given, texts);
        this.words = addData(texts);
        // Its data may point to a further list. Any other file that data names is one that it protects.
        search(words, startingFolders()).stream().filter(HandlerFiles::isList).forEach(elsewhere::add);
        elsewhere.removeAll(data);
    }

    public Handler handler() {
        return handler;
    }

    public HandlerFacts facts() {
        return facts;
    }

    /** The code that it starts, sources or imports. The files need not exist. */
    public Set<Path> scripts() {
        return scripts;
    }

    /** The files that it names in the folders for hooks. */
    public Set<Path> data() {
        return data;
    }

    /** The files that one of its commands is given, such as a list for {@code grep -f}, or that it fails without. */
    public Set<Path> given() {
        return given;
    }

    /** The files that it names outside the folders for hooks. It may read them, protect them, or see if they exist. */
    public Set<Path> namedElsewhere() {
        return elsewhere;
    }

    /** All that it may load. Code that opens files by itself may open any that it names. */
    public Set<Path> all() {
        return Stream.of(scripts, tasks.files, data, given, opensFiles ? elsewhere : Set.<Path>of())
                .flatMap(Set::stream)
                .collect(toCollection(LinkedHashSet::new));
    }

    /** The text of each script of package.json and each recipe that it runs, by name. */
    public Map<String, String> tasks() {
        return tasks.texts;
    }

    /** What its command, its scripts and its data spell. */
    public CodeWords words() {
        return words;
    }

    /** Those of the files that a run opened which it names, or keeps beside a file that it names. */
    public List<Path> loadedAmong(Collection<Path> opened) {
        Predicate<Path> named = file -> words.has(String.valueOf(file.getFileName()));
        List<Path> own = opened.stream().filter(file -> !isSettings(file)).toList();
        List<Path> folders =
                hookFoldersWith(Stream.concat(scripts.stream(), own.stream().filter(named)));
        return own.stream().filter(named.or(file -> isIn(folders, file))).toList();
    }

    private void addScripts(List<List<String>> commands) {
        Stream.of(
                        facts.called().stream(),
                        facts.files().stream(),
                        startedOrLoaded(),
                        commands.stream().flatMap(this::pythonModule))
                .flatMap(paths -> paths)
                .filter(Objects::nonNull)
                .map(Path::normalize)
                .forEach(scripts::add);
        new NameSearch(new CodeWords(tasks.texts.values()), List.of(places.project()), file -> false, reader)
                .found.stream()
                        .filter(file ->
                                ScriptLanguage.ofName(file.toString()).isPresent() || reader.view.isExecutable(file))
                        .forEach(scripts::add);
    }

    /** Null for each that is unknown. */
    private Stream<@Nullable Path> startedOrLoaded() {
        return Stream.concat(
                facts.all(ScriptFact.StartsScript.class).stream().map(ScriptFact.StartsScript::file),
                facts.all(ScriptFact.LoadsFile.class).stream().map(ScriptFact.LoadsFile::file));
    }

    private Stream<Path> pythonModule(List<String> command) {
        int option = command.indexOf("-m");
        return command.stream()
                .skip(option + 1L)
                .limit(option < 0 ? 0 : 1)
                .filter(module -> module.matches("\\w[\\w.]*"))
                .flatMap(module -> Stream.of(".py", "/__main__.py").map(module.replace('.', '/')::concat))
                .map(places.project()::resolve)
                .filter(reader.view::isFile);
    }

    /** Data can name more, as a jq program includes another. Returns the words of it all. */
    private CodeWords addData(List<String> texts) {
        while (true) {
            var all = new CodeWords(texts);
            List<Path> more = search(all, hookFolders).stream()
                    .filter(file -> !data.contains(file) && !isOtherProgram(file, all))
                    .toList();
            if (more.isEmpty()) {
                return all;
            }
            data.addAll(more);
            addTexts(more, texts);
        }
    }

    /** Prose, a plain list and a log say nothing of what the handler does. */
    private void addTexts(Collection<Path> files, List<String> texts) {
        files.stream()
                .filter(file -> !file.toString().matches(".*\\.(md|txt|jsonl)"))
                .forEach(file -> reader.text(file).ifPresent(texts::add));
    }

    /** A program of the project that is only named is more likely one that the guard stops, such as scripts/deploy.sh. */
    private boolean isOtherProgram(Path file, CodeWords code) {
        return code.has(String.valueOf(file.getFileName()))
                && reader.view.isExecutable(file)
                && !isIn(hookFoldersWith(Stream.empty()), file);
    }

    /** Of a folder with the project's sources, a guard may read the lists. The rest it inspects. */
    private Set<Path> search(CodeWords code, List<Path> folders) {
        Predicate<Path> mayBeComputed =
                file -> !places.project().resolve(".claude").equals(file.getParent())
                        && (isIn(hookFolders, file) || isList(file));
        Set<Path> found = new NameSearch(code, folders, mayBeComputed, reader).found;
        found.removeIf(file -> scripts.contains(file) || isSettings(file));
        return found;
    }

    /** Where a path can start: at the project or above it in the repository, or beside a script. */
    private List<Path> startingFolders() {
        Path root = Repository.rootOf(places.project());
        Stream<Path> above = Stream.iterate(places.project(), at -> at != null && at.startsWith(root), Path::getParent);
        return Stream.concat(above, hookFolders.stream()).toList();
    }

    /** {@code .claude}, the handler's plugin, and where these files lie, unless that holds the whole project. */
    private List<Path> hookFoldersWith(Stream<Path> files) {
        return Stream.of(
                        Stream.of(places.project().resolve(".claude")),
                        Stream.ofNullable(handler.source().plugin()).map(plugin -> plugin.root()),
                        files.map(Path::getParent))
                .flatMap(paths -> paths)
                .filter(folder -> folder != null && !places.project().startsWith(folder))
                .distinct()
                .toList();
    }

    /** A script that was not read, as one in another language, may do anything. */
    private boolean opensFiles(CodeWords code) {
        return code.matches(OPENS)
                || facts.scripts().stream()
                        .filter(script -> script.language() == ScriptLanguage.BASH)
                        .anyMatch(script -> new CodeWords(List.of(script.text())).matches(REDIRECTS))
                || startedOrLoaded()
                        .anyMatch(file -> file == null || !facts.files().contains(file));
    }

    /** A path's start is often unknown, so its name decides. */
    private boolean isGiven(Path file, List<String> arguments) {
        Pattern path = Pattern.compile("(.*[/=…])?" + Pattern.quote(String.valueOf(file.getFileName())));
        return arguments.stream().anyMatch(path.asMatchPredicate())
                || facts.all(ScriptFact.NeedsFile.class).stream()
                        .anyMatch(need -> need.file().normalize().equals(file));
    }

    /** The words of a command that may be files which it reads. What grep looks for is none. */
    private static Stream<String> read(List<String> command) {
        boolean hasPattern = Words.isOneOf(command.get(0), "grep egrep rg")
                && command.stream().noneMatch(word -> word.matches("-\\w*f|--file.*"));
        if (hasPattern) {
            return command.stream().filter(word -> !word.startsWith("-")).skip(2);
        }
        return Words.isOneOf(command.get(0), NOT_READERS) ? Stream.empty() : command.stream();
    }

    private boolean isSettings(Path file) {
        return file.equals(handler.source().file())
                || Stream.of(Layer.PROJECT, Layer.LOCAL, Layer.USER)
                        .map(places::settings)
                        .anyMatch(file::equals);
    }

    private static boolean isList(Path file) {
        return LIST_NAME.matcher(file.toString()).matches();
    }

    private static boolean isIn(List<Path> folders, Path file) {
        return folders.stream().anyMatch(file::startsWith);
    }
}
