package dev.hookstudio.loads;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The scripts of package.json, and the recipes of a Makefile or justfile, that commands run. */
final class Tasks {
    private static final String PACKAGE_RUNNERS = "npm pnpm yarn bun";
    private static final Map<String, String> RECIPE_FILES = Map.of("make", "Makefile", "just", "justfile");
    private static final Pattern RECIPE = Pattern.compile("(?m)^@?([\\w-]++)[^:=\\n]*+:.*+(?:\\r?\\n[ \\t].*+)*+");

    /** The Makefile or justfile. Any line of it can change a recipe. */
    final Set<Path> files = new TreeSet<>();

    /** The text of each, under a name such as "the script lint of package.json". */
    final Map<String, String> texts = new TreeMap<>();

    private final HandlerFilesReader reader;
    private final Path project;

    /** @param commands the words of each */
    Tasks(List<List<String>> commands, HandlerFilesReader reader) {
        this.reader = reader;
        this.project = reader.view.places().project();
        commands.forEach(this::follow);
    }

    private void follow(List<String> words) {
        if (words.stream().anyMatch(word -> Words.isOneOf(word, PACKAGE_RUNNERS))) {
            JsonNode scripts = packageJson().path("scripts");
            words.stream()
                    .flatMap(name -> Stream.of("pre" + name, name, "post" + name))
                    .filter(scripts::has)
                    .forEach(name -> add("the script " + name + " of package.json", Json.text(scripts.path(name))));
        }
        RECIPE_FILES.forEach((program, file) -> {
            if (words.contains(program)) {
                files.add(project.resolve(file));
                RECIPE.matcher(reader.text(project.resolve(file)).orElse(""))
                        .results()
                        .filter(recipe -> words.contains(recipe.group(1)))
                        // Its words include the recipes that it depends on.
                        .forEach(recipe ->
                                add("the recipe " + recipe.group(1) + " of " + file, program + " " + recipe.group()));
            }
        });
    }

    private void add(String name, String text) {
        if (texts.put(name, text) == null) {
            follow(List.of(text.split("[\\s;&|\"']+", -1)));
        }
    }

    private JsonNode packageJson() {
        try {
            return Json.parse(Words.withoutBom(
                    reader.text(project.resolve("package.json")).orElse("{}")));
        } catch (InputException npmFailsToo) {
            return Json.object();
        }
    }
}
