package dev.hookstudio.templates;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.LayerCases;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.draft.ScriptFolder;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.EventSpec.Trait;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Lines;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Generates a new script from the catalogue. The script reads one field of its event, and gives a typical
 * reply if the field contains the trigger.
 */
public record Starter(StarterLanguage language, EventSpec spec, String matcher, String trigger) {
    /** Stands where the user has not yet said what to look for. */
    public static final String TRIGGER = "CHANGE-ME";

    private static final String REASON = "Say why, and what to do instead.";

    /** The code for a reply, and a sentence on its effect. */
    private record Example(String code, String effect) {}

    public Starter(StarterLanguage language, EventSpec spec, String matcher) {
        this(language, spec, matcher, TRIGGER);
    }

    /** The path to the input field that the script reads. */
    public List<String> field() {
        if (spec.isAboutTool()) {
            return Catalogue.sampleTools().stream()
                    .filter(matcher.split("[|,]", -1)[0].strip()::equals)
                    .map(tool -> List.of(
                            "tool_input", Catalogue.toolFields(tool, "input").get(0)))
                    .findFirst()
                    .orElse(List.of("tool_name"));
        }
        List<String> texts = spec.sample()
                .propertyStream()
                .filter(field -> field.getValue().isTextual())
                .map(Map.Entry::getKey)
                .toList();
        // Prose, such as a prompt, is what a script is most likely to judge.
        return List.of(texts.stream()
                .filter(name -> spec.sample().path(name).asText().contains(" "))
                .findFirst()
                .or(() -> Optional.of(spec.matcherField()).filter(texts::contains))
                .orElse(texts.isEmpty() ? "cwd" : texts.get(texts.size() - 1)));
    }

    public String script() {
        List<String> field = field();
        String name = field.get(field.size() - 1);
        Map<String, String> values = new HashMap<>(Map.of("event", spec.name(), "when", spec.when(), "name", name));
        values.put(
                "field",
                field.size() == 1 ? name : language.snippet("field", Map.of("owner", field.get(0), "name", name)));
        values.put("second stop", spec.has(Trait.KEEPS_WORKING) ? language.snippet("second stop", Map.of()) : "");
        values.put("body", body(name));
        return language.snippet("script", values) + "\n";
    }

    /** The line to edit first. */
    public int triggerLine() {
        String script = script();
        return new Lines(script).line(Math.max(0, script.indexOf(language.quoted(trigger))));
    }

    /** The name with the language's ending, or empty if it would need quoting or leave the folder. */
    public Optional<String> fileName(String name) {
        return Optional.of(name.strip())
                .filter(typed -> typed.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,99}"))
                .map(typed -> typed.replaceFirst("\\.(sh|py|js)$", "") + language.ending());
    }

    /** Where a script of this file name goes, for a handler in the target. */
    public static Path file(String fileName, Source target, Places places) {
        return ScriptFolder.of(target, places).path().resolve(fileName);
    }

    /** Drafts the script, a handler that calls it, and a case. */
    public void addTo(Drafts.UndoStep step, String fileName, Source target, Places places) {
        ObjectNode handler = ScriptFolder.of(target, places).handler(fileName);
        if (spec.has(Trait.GUARD) && spec.block() == EventSpec.BlockEffect.STOPS) {
            // A guard that crashes or hangs would otherwise let the call through.
            handler.put("timeout", 10).put("onFailure", "block");
        }
        write(step, file(fileName, target, places), places);
        step.edit(target.file(), document -> HookEdits.add(document, spec.name(), matcher, handler));
        if (target.layer().isSettings() && !spec.has(Trait.REPLACES_BUILT_IN)) {
            var cases = new LayerCases(target.layer(), places);
            cases.add(step, firstCase(fileName, cases.folder(), places));
        }
    }

    /** The script reacts to its trigger. Without one it stays silent on a sample, which still holds after the edit. */
    private SavedCase firstCase(String fileName, Path folder, Places places) {
        var matching = new HookMatcher(matcher, spec);
        String value = Stream.of(matching.names(), Catalogue.sampleTools(), spec.values(), List.of(matcher))
                .flatMap(List::stream)
                .filter(name -> matching.test(name).hit())
                .findFirst()
                .orElse(matcher);
        HookEvent event = Trial.inMode(Catalogue.sample(spec, value, places.project()), "");
        if (!matcher.isEmpty() && !spec.matcherField().isEmpty()) {
            event = event.with(spec.matcherField(), value);
        }
        String name = field().get(field().size() - 1);
        boolean reacts = !trigger.equals(TRIGGER) && !name.equals("cwd") && !name.equals(spec.matcherField());
        if (reacts) {
            event = field().size() == 1 ? event.with(name, trigger) : event.withInput(name, trigger);
        }
        ObjectNode expect = Json.object();
        boolean fires =
                event.input().at("/" + String.join("/", field())).asText().contains(trigger);
        expect.putObject("exitCodes").put(fileName, fires && objects() ? 2 : 0);
        return new SavedCase(
                folder.resolve(fileName.replace('.', '-') + ".json"),
                fileName + (fires ? " reacts to " + trigger : " lets an ordinary event pass"),
                Trial.of(event),
                new Expectation(expect));
    }

    private boolean objects() {
        return spec.block() == EventSpec.BlockEffect.STOPS || spec.block() == EventSpec.BlockEffect.FEEDBACK;
    }

    /** Drafts only the script. Throws if the file exists. */
    public void write(Drafts.UndoStep step, Path file, Places places) {
        if (step.text(file).isPresent()) {
            throw new InputException(places.show(file) + " exists already.");
        }
        step.write(file, script());
        step.makeExecutable(file);
    }

    private String body(String name) {
        if (spec.has(Trait.REPLACES_BUILT_IN)) {
            return language.snippet(
                    spec.outputField("worktreePath").isPresent() ? "make worktree" : "remove worktree", Map.of());
        }
        Example example = example();
        String silence = spec.has(Trait.GUARD)
                ? "Silence leaves the usual permission check in place."
                : "Silence changes nothing.";
        Map<String, String> values =
                new HashMap<>(Map.of("name", name, "trigger", language.quoted(trigger), "silence", silence));
        values.put("effect", example.effect());
        values.put("reply", example.code());
        return language.snippet("example", values);
    }

    private Example example() {
        if (spec.has(Trait.EXCUSES_MISSING_SCRIPT) && !spec.has(Trait.DOCS)) {
            return new Example(
                    language.snippet(
                            "json", Map.of("json", "{\"decision\": \"block\", \"reason\": \"" + REASON + "\"}")),
                    spec.blockText() + " Unlike exit 2, this holds even if the reason says \"no such file\".");
        }
        if (objects()) {
            return new Example(language.snippet("object", Map.of("text", REASON)), "Exit 2: " + spec.blockText());
        }
        if (spec.output().isEmpty() || spec.has(Trait.UNHEARD)) {
            return new Example(
                    language.snippet("note", Map.of("text", "It happened.")),
                    "This event cannot be blocked. Do your work here.");
        }
        Field field = spec.output().get(0);
        return switch (field.name()) {
            case "decision" ->
                json(
                        field,
                        "{\"behavior\": \"deny\", \"message\": \"" + REASON + "\"}",
                        "The call is refused without asking the user, and Claude is told why.");
            case "additionalContext" -> json(field, "\"What Claude should know.\"", "This text goes to Claude.");
            default ->
                json(
                        field,
                        switch (field.kind()) {
                            case FLAG -> language.snippet("true", Map.of());
                            case TEXTS -> "[]";
                            default -> "\"Your text.\"";
                        },
                        "This event cannot be blocked. Its reply is " + field.name() + ".");
        };
    }

    private Example json(Field field, String value, String effect) {
        String json = "{\"hookSpecificOutput\": {\n  \"hookEventName\": \"" + spec.name() + "\",\n  \"" + field.name()
                + "\": " + value + "\n}}";
        return new Example(language.snippet("json", Map.of("json", json)), effect);
    }
}
