package dev.hookstudio.config.home;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.model.Grants;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The user's preferences. Grants are kept here, so that a cloned repository cannot grant itself anything. */
public final class Preferences {
    /** The path of the user's own Claude Code. */
    public static final String CLAUDE_PROGRAM = "modelProgram";

    private static final int VERSION = 1;
    private static final String NAME = "preferences.json";

    private final StudioHome home;
    private final Path file;

    public Preferences(StudioHome home) {
        this.home = home;
        this.file = home.folder().resolve(NAME);
    }

    public JsonNode get(String name) {
        return read().root().value().path(name);
    }

    public void set(String name, JsonNode value) {
        set(Pointer.of(name), value);
    }

    public Grants grants(Path project) {
        JsonNode grants = get("grants").path(project.toString());
        return new Grants(
                grants.path("network").booleanValue(),
                Json.texts(grants.path("readable")).stream().map(Path::of).toList(),
                Json.texts(grants.path("variables")));
    }

    public void setGrants(Path project, Grants grants) {
        ObjectNode json = Json.object().put("network", grants.network());
        json.set(
                "readable",
                Json.array(grants.readable().stream().map(Path::toString).toList()));
        set(Pointer.of("grants", project.toString()), json.set("variables", Json.array(grants.variables())));
    }

    /** Changes one value in the file as it is now, so that two windows do not undo each other. */
    private void set(Pointer pointer, JsonNode value) {
        WriteLock.PREFERENCES.holding(home, () -> {
            SafeWriter.write(
                    home.writable(NAME), Documents.edit(file, read().text(), document -> document.set(pointer, value)));
            return value;
        });
    }

    private Document read() {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            ReadFailure.refuse(file);
        }
        try {
            return Documents.versioned(
                    file, Files.exists(file) ? Files.readString(file) : Documents.blank(VERSION), VERSION);
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }
}
