package dev.hookstudio.config.draft;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Keeps a project's drafts on disk, outside the project, so that they survive a crash. */
public final class DraftJournal {
    private static final int VERSION = 1;

    private final StudioHome home;
    private final String name;
    private boolean closed;

    public DraftJournal(StudioHome home, Path project) {
        this.home = home;
        this.name = "drafts/" + StudioHome.key(project) + ".json";
    }

    public List<Draft> read() {
        Path file = home.folder().resolve(name);
        try {
            return !Files.exists(file)
                    ? List.of()
                    : Documents.versioned(file, Files.readString(file), VERSION)
                            .root()
                            .value()
                            .path("drafts")
                            .valueStream()
                            .map(draft -> new Draft(
                                    Path.of(draft.path("file").asText()),
                                    draft.path("base").textValue(),
                                    draft.path("text").asText(),
                                    draft.path("executable").asBoolean(),
                                    draft.path("deleted").asBoolean()))
                            .toList();
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    /** Clears the journal and ignores later writes. */
    public synchronized void close() {
        if (!read().isEmpty()) {
            write(List.of());
        }
        closed = true;
    }

    public synchronized void write(List<Draft> drafts) {
        if (closed) {
            return;
        }
        ObjectNode json = Json.object().put("version", VERSION);
        ArrayNode list = json.putArray("drafts");
        drafts.forEach(draft -> list.addObject()
                .put("file", draft.file().toString())
                .put("base", draft.base())
                .put("text", draft.text())
                .put("executable", draft.executable())
                .put("deleted", draft.deleted()));
        SafeWriter.write(home.writable(name), Json.pretty(json));
    }
}
