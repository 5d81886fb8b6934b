package dev.hookstudio.templates;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.draft.ScriptFolder;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.protect.ProtectionScript;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.JsonReader;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A ready-made hook: a command handler and the script that it calls, or a set of protections.
 *
 * @param protections rows for the layer's list. If there are any, the template has no script or fields of its own
 * @param fields the handler's fields besides its type and command
 * @param examples events and their expected results, in the format of saved cases
 */
public record Template(
        String id,
        String title,
        String description,
        String event,
        @JsonSetter(nulls = Nulls.AS_EMPTY) String matcher,
        @JsonSetter(nulls = Nulls.AS_EMPTY) String scriptName,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<JsonNode> protections,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, JsonNode> fields,
        List<JsonNode> examples) {
    /** What the template adds: its script, or its rows. */
    public String text() {
        return protections.isEmpty()
                ? Resources.text(Template.class, scriptName)
                : Json.pretty(Json.array().addAll(protections));
    }

    /** Adds the handler to a file, and the script where that file's layer keeps scripts. */
    public void addTo(Drafts.UndoStep step, Source target, Places places) {
        if (!protections.isEmpty()) {
            var list = ProtectionFile.of(target, places);
            JsonReader.read(text()).entries().forEach(row -> list.put(step, ProtectionFile.row(row.tree())));
            ProtectionScript.install(step, list, places);
            return;
        }
        var folder = ScriptFolder.of(target, places);
        String name = put(step, folder.path(), scriptName, text());
        ObjectNode handler = folder.handler(name).setAll(fields);
        step.edit(target.file(), document -> HookEdits.addOnce(document, event, matcher, handler));

        step.makeExecutable(folder.path().resolve(name));
    }

    /** Drafts a file and returns its name. An identical file is reused; if a different one has the name, a number is added. */
    private static String put(Drafts.UndoStep step, Path folder, String wanted, String text) {
        String free = IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> n == 1 ? wanted : wanted.replace(".", "-" + n + "."))
                .filter(name ->
                        step.text(folder.resolve(name)).map(text::equals).orElse(true))
                .findFirst()
                .orElseThrow();
        step.write(folder.resolve(free), text);
        return free;
    }
}
