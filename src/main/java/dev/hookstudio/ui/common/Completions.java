package dev.hookstudio.ui.common;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words that can stand at the caret in a file of hooks. */
record Completions(String typed, List<String> words) {
    private static final Pattern PLACE = Pattern.compile("(?:(\\w+)\"?: *\"?(?:[\\w|]*\\|)?)?(\\w*)$");

    static Completions after(String lineSoFar) {
        Matcher place = PLACE.matcher(lineSoFar.substring(Math.max(0, lineSoFar.length() - 200)));
        String key = place.find() ? requireNonNullElse(place.group(1), "") : "";
        String typed = place.group(2);
        List<Field> fields = Stream.of(HandlerType.values())
                .flatMap(type -> type.fields().stream())
                .toList();
        Stream<String> words = switch (key) {
            case "" ->
                Stream.of(
                                Catalogue.names(),
                                List.of("hooks", "matcher", "type"),
                                fields.stream().map(Field::name).toList())
                        .flatMap(List::stream);
            case "type" -> Stream.of(HandlerType.values()).map(Words::id);
            case "matcher" ->
                Stream.concat(
                        Catalogue.get("PreToolUse").values().stream(),
                        Catalogue.events().stream().flatMap(spec -> spec.values().stream()));
            default ->
                fields.stream().filter(field -> field.name().equals(key)).flatMap(field -> field.choices().stream());
        };
        return new Completions(
                typed,
                words.filter(word -> word.regionMatches(true, 0, typed, 0, typed.length()))
                        .distinct()
                        .limit(20)
                        .toList());
    }
}
