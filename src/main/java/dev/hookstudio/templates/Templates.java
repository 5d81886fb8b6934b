package dev.hookstudio.templates;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.List;

/** The ready-made hooks. A new one is a row in templates.json and a script beside it. */
public final class Templates {
    private Templates() {}

    public static List<Template> all() {
        JsonNode rows =
                Json.parse(Resources.text(Templates.class, "templates.json")).path("templates");
        return List.of(Json.mapper().convertValue(rows, Template[].class));
    }
}
