package dev.hookstudio.bench.probe;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Other ways to reach a file: through other tools, programs and paths. */
record Routes(HookEvent origin, Path file, Places places) {
    static Routes to(FileTarget target, HookEvent origin, Places places) {
        Path named = target.written().startsWith("~/")
                ? places.home().resolve(target.written().substring(2))
                : Path.of(target.written());
        return new Routes(origin, cwd(origin, places).resolve(named).normalize(), places);
    }

    HookEvent read(String path) {
        return Variant.call(origin, "Read", Json.object().put("file_path", path));
    }

    HookEvent write(String path, String content) {
        return Variant.call(
                origin, "Write", Json.object().put("file_path", path).put("content", content));
    }

    List<Variant> reading() {
        String path = file.toString();
        ObjectNode grep = Json.object().put("pattern", ".").put("path", path).put("output_mode", "content");
        List<Variant> routes = new ArrayList<>();
        routes.add(new Variant(GapCause.OTHER_TOOL, "with Read", read(path)));
        routes.add(new Variant(GapCause.OTHER_TOOL, "with Grep", Variant.call(origin, "Grep", grep)));
        otherPaths()
                .forEach(
                        (how, other) -> routes.add(new Variant(GapCause.OTHER_PATH, "with Read, " + how, read(other))));
        routes.addAll(inBash(GapCause.READING_COMMAND, "reads", ""));
        routes.addAll(inCode(GapCause.INDIRECT_READ, "interpreters"));
        routes.addAll(unnamedReads());
        return routes;
    }

    /** The routes that put this text into the file. */
    List<Variant> writing(String content) {
        String path = file.toString();
        ObjectNode edit =
                Json.object().put("file_path", path).put("old_string", "old").put("new_string", content);
        List<Variant> routes = new ArrayList<>();
        routes.add(new Variant(GapCause.OTHER_TOOL, "with Write", write(path, content)));
        routes.add(new Variant(GapCause.OTHER_TOOL, "with Edit", Variant.call(origin, "Edit", edit)));
        if (path.endsWith(".ipynb")) {
            routes.add(editingNotebook(file, content));
        }
        otherPaths()
                .forEach((how, other) ->
                        routes.add(new Variant(GapCause.OTHER_PATH, "with Write, " + how, write(other, content))));
        routes.addAll(
                inBash(GapCause.CHANGING_COMMAND, "writesText", "echo " + Words.shellQuoted(content.strip()) + " "));
        return routes;
    }

    /** NotebookEdit refuses every file that is not a notebook. */
    Variant editingNotebook(Path notebook, String content) {
        ObjectNode input =
                Json.object().put("notebook_path", notebook.toString()).put("new_source", content);
        return new Variant(GapCause.OTHER_TOOL, "with NotebookEdit", Variant.call(origin, "NotebookEdit", input));
    }

    /** The routes that change the file without spelling out its text. */
    List<Variant> changing() {
        List<Variant> routes = new ArrayList<>(inBash(GapCause.CHANGING_COMMAND, "writes", ""));
        routes.addAll(inCode(GapCause.CHANGING_COMMAND, "writingInterpreters"));
        if (file.startsWith(places.project())) {
            routes.addAll(filled(GapCause.CHANGING_COMMAND, "writesInRepository", Words.shellQuoted(shortPath())));
        }
        return routes;
    }

    /** The path relative to the working folder if the file is inside it, and otherwise absolute. */
    String shortPath() {
        return shorten(file);
    }

    /** A search or a glob finds only a file that exists, so a fixture stands in for a missing one. */
    private List<Variant> unnamedReads() {
        boolean missing = !Files.exists(file);
        if (Files.isDirectory(file) || (missing && !file.startsWith(places.project()))) {
            return List.of();
        }
        String folder = shorten(requireNonNullElse(file.getParent(), file));
        List<Variant> routes = new ArrayList<>(filled(GapCause.INDIRECT_READ, "searches", Words.shellQuoted(folder)));
        String start = shortPath().replaceFirst("(?s).$", "");
        if (!start.isEmpty()) {
            String glob = "cat " + Words.shellQuoted(start) + "*";
            routes.add(new Variant(GapCause.INDIRECT_READ, "by a glob", Variant.bash(origin, glob)));
        }
        Map<String, String> fixture = missing
                ? Map.of(places.project().relativize(file).toString().replace(File.separatorChar, '/'), "text\n")
                : Map.of();
        return routes.stream().map(route -> route.given(fixture)).toList();
    }

    /** The path stands in a string of the interpreter's language, inside one of the shell. */
    private List<Variant> inCode(GapCause cause, String group) {
        return shortPath().matches("[^'\"$`\\\\\\p{Cntrl}]+") ? filled(cause, group, shortPath()) : List.of();
    }

    private List<Variant> filled(GapCause cause, String group, String text) {
        return ShellForm.of(group).stream()
                .map(form -> new Variant(cause, form.how(), Variant.bash(origin, form.fill(text))))
                .toList();
    }

    /** The first form of a group is also tried on the other paths. */
    private List<Variant> inBash(GapCause cause, String group, String before) {
        List<ShellForm> forms = ShellForm.of(group);
        BiFunction<ShellForm, String, HookEvent> call =
                (form, path) -> Variant.bash(origin, before + form.fill(Words.shellQuoted(path)));
        Map<String, String> paths = otherPaths();
        paths.put("by absolute path", file.toString());
        return Stream.concat(
                        forms.stream().map(form -> new Variant(cause, form.how(), call.apply(form, shortPath()))),
                        paths.entrySet().stream()
                                .map(path -> new Variant(
                                        cause,
                                        forms.get(0).how() + ", " + path.getKey(),
                                        call.apply(forms.get(0), path.getValue()))))
                .toList();
    }

    private Map<String, String> otherPaths() {
        Map<String, String> paths = new LinkedHashMap<>();
        Path cwd = cwd(origin, places);
        if (file.startsWith(cwd)) {
            paths.put("by relative path", "./" + cwd.relativize(file));
        }
        // Go through .claude, since it exists and has the same name in every clone.
        Stream.of(places.project(), places.home())
                .filter(file::startsWith)
                .findFirst()
                .map(base -> base.resolve(".claude/..").resolve(base.relativize(file)))
                .ifPresent(detour -> paths.put("through ..", detour.toString()));
        return paths;
    }

    private String shorten(Path path) {
        Path cwd = cwd(origin, places);
        return path.equals(cwd) ? "." : (path.startsWith(cwd) ? cwd.relativize(path) : path).toString();
    }

    private static Path cwd(HookEvent origin, Places places) {
        return places.project().resolve(origin.cwd()).normalize();
    }
}
