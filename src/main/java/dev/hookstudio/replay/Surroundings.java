package dev.hookstudio.replay;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.FileView;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Entry;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes sure that the folder and the transcript that one session's events name exist for handlers. */
final class Surroundings {
    private static final Path STAND_IN = HandlerRunner.Stage.EXTRAS.resolve("transcript.jsonl");

    private final Places places;
    private final Map<String, String> folders = new HashMap<>();
    private final Map<String, Boolean> visible = new HashMap<>();
    private @Nullable Path transcript;

    Surroundings(Places places) {
        this.places = places;
    }

    Entry fit(Entry entry) {
        HookEvent event = entry.event();
        if (event.text("transcript_path").equals(entry.file().toAbsolutePath().toString())
                && !isVisible(event.text("transcript_path"))) {
            transcript = entry.file();
        }
        String folder = folders.computeIfAbsent(event.text("cwd"), this::nearestFolder);
        Entry fitted = folder.equals(event.text("cwd")) ? entry : entry.guessing("cwd", folder);
        for (String field : List.of("transcript_path", "agent_transcript_path")) {
            if ((field.equals("transcript_path") || event.input().has(field)) && !isVisible(event.text(field))) {
                fitted = fitted.guessing(field, STAND_IN.toString());
            }
        }
        return fitted;
    }

    /** The stand-in is a copy of the recording if that is a transcript of modest size, and otherwise empty. */
    Map<Path, Overlay.Content> files() {
        boolean copied = transcript != null && transcript.toFile().length() <= FileView.MAX_BYTES;
        return Map.of(
                STAND_IN,
                Overlay.Content.of(
                        copied
                                ? new FileView(places, Overlay.NONE)
                                        .read(requireNonNull(transcript))
                                        .orElse("")
                                : "",
                        false));
    }

    private boolean isVisible(String path) {
        return visible.computeIfAbsent(
                path,
                name -> new File(name).isFile() && Path.of(name).normalize().startsWith(places.configDir()));
    }

    /** The session may have made the folder that it worked in, and its tool calls are not carried out. */
    private String nearestFolder(String cwd) {
        File folder = new File(cwd);
        while (folder != null && !folder.isDirectory()) {
            folder = folder.getParentFile();
        }
        return (folder != null && folder.toPath().normalize().startsWith(places.project()) ? folder : places.project())
                .toString();
    }
}
