package dev.hookstudio.script;

import dev.hookstudio.model.Handler;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The command of a handler with {@code args}, which no shell reads.
 *
 * @param text its words as written, joined by spaces
 * @param words with their placeholders filled in, and their places in that text
 */
record ExecWords(String text, List<PartialText> words) {
    static ExecWords of(Handler handler, Map<String, String> placeholders) {
        List<String> written = new ArrayList<>(List.of(handler.text("command")));
        written.addAll(Json.texts(handler.fields().path("args")));
        List<PartialText> words = new ArrayList<>();
        int start = 0;
        for (String word : written) {
            String text = word;
            for (Map.Entry<String, String> placeholder : placeholders.entrySet()) {
                text = text.replace("${" + placeholder.getKey() + "}", placeholder.getValue());
            }
            words.add(new PartialText(
                    text.replace("${user_config.", PartialText.GAP), new Span(start, start + word.length())));
            start += word.length() + 1;
        }
        return new ExecWords(String.join(" ", written), words);
    }
}
