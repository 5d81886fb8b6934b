package dev.hookstudio.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One event to try, with all that it needs.
 *
 * @param files fixtures by their path in the project. They exist for handlers only
 */
public record Trial(HookEvent event, List<String> skills, Map<String, String> files, CannedAnswers answers) {
    public static final String MODE = "permission_mode";

    /** The event in this mode. An empty mode removes the field, so that the settings decide. */
    public static HookEvent inMode(HookEvent event, String mode) {
        return mode.isEmpty() ? new HookEvent(event.input().deepCopy().without(MODE)) : event.with(MODE, mode);
    }

    public static Trial of(HookEvent event) {
        return new Trial(event, List.of(), Map.of(), CannedAnswers.NONE);
    }

    public Trial with(HookEvent other) {
        return new Trial(other, skills, files, answers);
    }

    /** This trial, with fallbacks for the answers that it lacks. */
    public Trial answeredBy(CannedAnswers fallback) {
        return new Trial(event, skills, files, answers.or(fallback));
    }

    /** A sample event that fits this handler's matcher, or would fit if the matcher were spelt correctly. */
    public static Trial reaching(Handler handler, Places places) {
        EventSpec spec = Catalogue.get(handler.firesOn());
        var matcher = new HookMatcher(handler.matcher(), spec);
        // Claude Code never sends a misspelt tool, so trying one would make a broken guard seem to work.
        List<String> meant = matcher.names().stream()
                .map(name ->
                        spec.isAboutTool() ? Words.nearest(name, spec.values()).orElse(name) : name)
                .toList();
        List<String> usual = spec.isAboutTool()
                ? Catalogue.sampleTools()
                : List.of(spec.sample().path(spec.matcherField()).asText());
        String value = Stream.of(usual, spec.values(), meant)
                .flatMap(List::stream)
                .filter(name -> matcher.test(name).hit())
                .findFirst()
                .or(() -> meant.stream().filter(spec.values()::contains).findFirst())
                .orElse("Bash");
        HookEvent event = inMode(Catalogue.sample(spec, value, places.project()), "");
        event = spec.matcherField().isEmpty() ? event : event.with(spec.matcherField(), value);
        event = handler.layer() == Layer.AGENT
                ? event.with("agent_type", handler.source().owner())
                : event;
        List<String> skills =
                handler.layer() == Layer.SKILL ? List.of(handler.source().owner()) : List.of();
        return new Trial(event, skills, Map.of(), CannedAnswers.NONE);
    }

    /** The fixtures in a JSON object of paths and texts. */
    public static Map<String, String> files(JsonNode json) {
        Map<String, String> files = new LinkedHashMap<>();
        json.forEachEntry((name, text) -> {
            if (name.isBlank() || name.matches("(?s)([/\\\\]|\\w:|(.*[/\\\\])?\\.\\.?([/\\\\]|$)|.*\\x00).*")) {
                throw new InputException("the file \"" + name + "\" must be a plain path inside the project");
            }
            files.put(name, Json.text(text));
        });
        return files;
    }
}
