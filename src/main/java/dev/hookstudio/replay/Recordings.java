package dev.hookstudio.replay;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.Configuration;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.Drafts;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.HookEdits;
import dev.hookstudio.config.SafeWriter;
import dev.hookstudio.config.StudioHome;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Library;
import dev.hookstudio.recording.Recorder;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Pointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/** Looks after a project's own recordings: the recorder, and the archive of transcripts. */
public record Recordings(Places places, StudioHome home) {
    private static final String ARCHIVE = "transcripts";

    public Library library() {
        return new Library(places, home.folder().resolve(ARCHIVE).resolve(StudioHome.key(places.project())));
    }

    public Path recorderFolder() {
        return places.project().resolve(Recorder.FOLDER);
    }

    public static boolean isRecording(Configuration config) {
        return config.handlers().stream().anyMatch(Recorder::is);
    }

    /** Adds the recorder to the Local layer, on the events that lack it. */
    public void install(Drafts.Step step) {
        Path settings = places.settings(Layer.LOCAL);
        List<String> present = installed(step).stream().map(Handler::event).toList();
        for (String event : Recorder.events()) {
            if (!present.contains(event)) {
                step.edit(settings, document -> HookEdits.add(document, event, "", Recorder.handler()));
            }
        }
        SafeWriter.write(SafeWriter.privateFolder(recorderFolder()).resolve(".gitignore"), "*\n");
        SafeWriter.write(recorderFolder().resolve(Recorder.SCRIPT), Recorder.script());
    }

    /** Takes the recorder out of the Local layer. Its logs stay. */
    public void remove(Drafts.Step step) {
        Path settings = places.settings(Layer.LOCAL);
        // A file that does not parse is refused, and not taken to be without the recorder.
        step.text(settings).ifPresent(text -> Documents.parse(settings, text));
        List<Handler> handlers = installed(step);
        for (int i = handlers.size() - 1; i >= 0; i--) {
            Pointer pointer = handlers.get(i).pointer();
            step.edit(settings, document -> HookEdits.remove(document, pointer));
        }
    }

    /** Copies the transcripts that are new or have changed, subagents included, and returns how many files that was. */
    public int archive() {
        Path from = places.transcripts();
        SafeWriter.privateFolder(home.writable(ARCHIVE));
        int copied = 0;
        for (Path file : new FileView(places, Overlay.NONE).list(from, 3)) {
            Path copy = library().archive().resolve(from.relativize(file));
            if (file.toString().matches("(?s).*\\.(jsonl|meta\\.json)")
                    && (!Files.exists(copy)
                            || file.toFile().lastModified() > copy.toFile().lastModified())) {
                try {
                    Path partial = Files.createDirectories(requireNonNull(copy.getParent()))
                            .resolve(".partial");
                    Files.copy(file, partial, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
                    Files.move(partial, copy, StandardCopyOption.ATOMIC_MOVE);
                    copied++;
                } catch (IOException e) {
                    throw InputException.of(copy, e);
                }
            }
        }
        return copied;
    }

    private List<Handler> installed(Drafts.Step step) {
        Path settings = places.settings(Layer.LOCAL);
        Overlay overlay = Overlay.NONE.with(
                Map.of(settings, Overlay.Content.of(step.text(settings).orElse(""), false)));
        return Configuration.load(places, overlay).handlers().stream()
                .filter(handler -> handler.layer() == Layer.LOCAL && Recorder.is(handler))
                .toList();
    }
}
