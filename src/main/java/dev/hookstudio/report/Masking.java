package dev.hookstudio.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.LocalPaths;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Secrets;

/** Masks secrets and local paths in text that will be shared. */
final class Masking {
    private final LocalPaths paths;

    Masking(Places places) {
        this.paths = new LocalPaths(places, ".", "~");
    }

    String text(String text) {
        return paths.apply(Secrets.mask(text));
    }

    JsonNode json(JsonNode value) {
        return Json.mapTexts(Secrets.mask(value), this::text);
    }

    /** Call this before taking a handler's name: the name is truncated, and half a secret would not be recognised. */
    Handler handler(Handler handler) {
        JsonNode fields = json(handler.fields());
        if (fields instanceof ObjectNode object && handler.isExecForm()) {
            // Mask the whole command line, since a secret argument is recognised by the option before it.
            object.put("command", text(handler.target())).remove("args");
        }
        return handler.withFields(fields);
    }
}
