package dev.hookstudio.ui.common.editor;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.dispatch.ReplySchema;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The completions for the word at the caret, in a settings file or a script. */
record Completions(String typed, List<String> words) {
    private static final Pattern PLACE = Pattern.compile("(?:(\\w+)\"?: *\"?(?:[\\w|]*\\|)?)?(\\w*)$");

    /** Groups: the previous word, the jq, Python or JavaScript punctuation after it, and the word being typed. */
    private static final Pattern IN_SCRIPT = Pattern.compile("(?:(\\w+)((?:\\.get\\(|[\\]\\[\"'.?:(){}, ])+))?(\\w*)$");

    /** The input and reply fields of the handlers that start a script. */
    static Completions inScript(String lineSoFar, List<Handler> handlers) {
        Matcher place = IN_SCRIPT.matcher(end(lineSoFar));
        String before = place.find() ? requireNonNullElse(place.group(1), "") : "";
        boolean value = requireNonNullElse(place.group(2), "").contains(":");
        Stream<String> words = handlers.stream()
                .flatMap(handler -> Catalogue.find(handler.firesOn()).stream()
                        .flatMap(spec -> fields(spec, handler.matcher(), before, value)));
        return starting(place.group(3), words);
    }

    private static Stream<String> fields(EventSpec spec, String matcher, String before, boolean value) {
        if (before.equals("tool_input") || before.equals("tool_response")) {
            return toolFields(spec, matcher, before.substring("tool_".length()));
        }
        List<Field> reply = ReplySchema.fields(spec);
        List<String> choices = reply.stream()
                .filter(field -> value && field.name().equals(before))
                .flatMap(field -> field.choices().stream())
                .toList();
        if (!choices.isEmpty()) {
            return choices.stream();
        }
        return Stream.of(
                        Catalogue.ownFields(spec).stream(),
                        toolFields(spec, matcher, "input"),
                        reply.stream().map(Field::name),
                        Catalogue.commonFields().stream())
                .flatMap(words -> words);
    }

    private static Stream<String> toolFields(EventSpec spec, String matcher, String part) {
        return Catalogue.sampleTools().stream()
                .filter(tool -> spec.isAboutTool()
                        && new HookMatcher(matcher, spec).test(tool).hit())
                .flatMap(tool -> Catalogue.toolFields(tool, part).stream());
    }

    static Completions after(String lineSoFar) {
        Matcher place = PLACE.matcher(end(lineSoFar));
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
        return starting(typed, words);
    }

    private static String end(String line) {
        return line.substring(Math.max(0, line.length() - 200));
    }

    private static Completions starting(String typed, Stream<String> words) {
        Stream<String> matching = words.filter(word -> word.regionMatches(true, 0, typed, 0, typed.length()));
        return new Completions(typed, matching.distinct().limit(20).toList());
    }
}
