package dev.hookstudio.recording.library;

import dev.hookstudio.config.Documents;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Pointer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Manages a project's recorder and its archive of transcripts. */
public record ProjectRecordings(Places places, StudioHome home) {
    private static final String ARCHIVE = "transcripts";

    public RecordingLibrary library() {
        return new RecordingLibrary(places, home.folder().resolve(ARCHIVE).resolve(StudioHome.key(places.project())));
    }

    public Path recorderFolder() {
        return places.project().resolve(Recorder.FOLDER);
    }

    public static boolean isRecording(Configuration config) {
        return config.handlers().stream().anyMatch(Recorder::is);
    }

    /** Adds the recorder to the Local layer, on the events that lack it. */
    public void install(Drafts.UndoStep step) {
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
    public void remove(Drafts.UndoStep step) {
        Path settings = places.settings(Layer.LOCAL);
        // Fail on a file that does not parse, instead of reporting that the recorder is not installed.
        step.text(settings).ifPresent(text -> Documents.parse(settings, text));
        List<Handler> handlers = installed(step);
        for (int i = handlers.size() - 1; i >= 0; i--) {
            Pointer pointer = handlers.get(i).pointer();
            step.edit(settings, document -> HookEdits.remove(document, pointer));
        }
    }

    /** Copies the transcripts that are new or have grown, subagents included. */
    public TranscriptArchive.ArchiveResult archive() {
        SafeWriter.privateFolder(home.writable(ARCHIVE));
        return TranscriptArchive.update(places, home, library().archive());
    }

    private List<Handler> installed(Drafts.UndoStep step) {
        Path settings = places.settings(Layer.LOCAL);
        Overlay overlay = Overlay.NONE.with(
                Map.of(settings, Overlay.Content.of(step.text(settings).orElse(""), false)));
        return Configuration.load(places, overlay).handlers().stream()
                .filter(handler -> handler.layer() == Layer.LOCAL && Recorder.is(handler))
                .toList();
    }
}
