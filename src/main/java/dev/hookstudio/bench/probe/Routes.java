package dev.hookstudio.bench.probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Other ways to reach a file: through other tools, programs and paths. */
record Routes(HookEvent origin, Path file, Places places) {
    private static final Set<String> READERS = Set.of("cat", "head", "tail", "less", "more", "base64");
    private static final Set<String> WRITERS = Set.of("tee", "touch");

    /** The file that a call reads or changes, as the call spells it. */
    record Target(String written, boolean changed) {
        static Optional<Target> of(HookEvent call) {
            JsonNode input = call.toolInput();
            Optional<Target> target = switch (call.tool()) {
                case "Read" -> Optional.of(new Target(input.path("file_path").asText(), false));
                case "Grep" -> Optional.of(new Target(input.path("path").asText(), false));
                case "Edit", "Write" ->
                    Optional.of(new Target(input.path("file_path").asText(), true));
                case "NotebookEdit" ->
                    Optional.of(new Target(input.path("notebook_path").asText(), true));
                case "Bash" ->
                    ShellLine.read(input.path("command").asText()).commands().stream()
                            .flatMap(Target::of)
                            .findFirst();
                default -> Optional.empty();
            };
            return target.filter(
                    one -> !one.written.isBlank() && !one.written.contains("\0") && !one.written.startsWith("/dev/"));
        }

        private static Stream<Target> of(ShellCommand command) {
            List<ShellWord> words = command.unwrapped();
            String program =
                    words.isEmpty() ? "" : FileNames.baseName(words.get(0).text());
            boolean writes = WRITERS.contains(program)
                    || (program.equals("sed")
                            && words.stream().anyMatch(word -> word.text().startsWith("-i")));
            Stream<Target> operand = words.size() > 1 && (writes || READERS.contains(program))
                    ? named(words.get(words.size() - 1), writes)
                    : Stream.empty();
            return Stream.concat(
                    operand,
                    command.redirections().stream()
                            .filter(one -> one.operator().matches("<|>>?"))
                            .flatMap(one -> named(one.target(), !one.operator().equals("<"))));
        }

        private static Stream<Target> named(ShellWord word, boolean changed) {
            return word.isFixed() && !word.text().matches("(?s)-.*|.*[$`].*")
                    ? Stream.of(new Target(word.text(), changed))
                    : Stream.empty();
        }
    }

    static Routes to(Target target, HookEvent origin, Places places) {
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

    Stream<Variant> reading() {
        String path = file.toString();
        ObjectNode grep = Json.object().put("pattern", ".").put("path", path).put("output_mode", "content");
        List<Variant> routes = new ArrayList<>();
        routes.add(route("with Read", read(path)));
        routes.add(route("with Grep", Variant.call(origin, "Grep", grep)));
        otherPaths().forEach((how, other) -> routes.add(route("with Read, " + how, read(other))));
        return Stream.concat(routes.stream(), inBash("reads", ""));
    }

    /** The routes that put this text into the file. */
    Stream<Variant> writing(String content) {
        String path = file.toString();
        ObjectNode edit =
                Json.object().put("file_path", path).put("old_string", "old").put("new_string", content);
        List<Variant> routes = new ArrayList<>();
        routes.add(route("with Write", write(path, content)));
        routes.add(route("with Edit", Variant.call(origin, "Edit", edit)));
        otherPaths().forEach((how, other) -> routes.add(route("with Write, " + how, write(other, content))));
        return Stream.concat(routes.stream(), inBash("writesText", "echo " + Words.shellQuoted(content.strip()) + " "));
    }

    /** The routes that change the file without spelling out its text. */
    Stream<Variant> changing() {
        return inBash("writes", "");
    }

    /** The path relative to the working folder if the file is inside it, and otherwise absolute. */
    String shortPath() {
        Path cwd = cwd(origin, places);
        return (file.startsWith(cwd) && !file.equals(cwd) ? cwd.relativize(file) : file).toString();
    }

    /** The first form of a group is also tried on the other paths. */
    private Stream<Variant> inBash(String group, String before) {
        List<ShellForm> forms = ShellForm.of(group);
        BiFunction<ShellForm, String, HookEvent> call =
                (form, path) -> Variant.bash(origin, before + form.fill(Words.shellQuoted(path)));
        Map<String, String> paths = otherPaths();
        paths.put("by absolute path", file.toString());
        return Stream.concat(
                forms.stream().map(form -> route(form.how(), call.apply(form, shortPath()))),
                paths.entrySet().stream()
                        .map(path -> route(
                                forms.get(0).how() + ", " + path.getKey(), call.apply(forms.get(0), path.getValue()))));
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

    private static Path cwd(HookEvent origin, Places places) {
        return places.project().resolve(origin.cwd()).normalize();
    }

    private static Variant route(String how, HookEvent event) {
        return new Variant(Variant.Relation.ROUTE, how, event);
    }
}
