package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.LockedEdit;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.recording.library.Recorder;
import dev.hookstudio.recording.library.RecordingLibrary;
import dev.hookstudio.recording.library.TranscriptArchive;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "List the project's recordings, install or remove the recorder, or archive transcripts.")
final class RecordCommand implements CliCommand {
    enum RecorderTask {
        LIST,
        INSTALL,
        REMOVE,
        ARCHIVE
    }

    @Parameters(paramLabel = "ACTION", arity = "0..1", description = "list (the default), install, remove or archive.")
    RecorderTask action = RecorderTask.LIST;

    @Mixin
    LayerOptions layers;

    @Override
    public int run(Terminal terminal) {
        Places places = layers.places();
        var recordings = new ProjectRecordings(places, layers.studioHome());
        String logs = places.show(recordings.recorderFolder());
        switch (action) {
            case LIST -> {
                recordings.library().unreadable().forEach(file -> terminal.warn(file.toString()));
                list(terminal, recordings.library().list(), places);
            }
            case INSTALL -> {
                terminal.print((save(recordings::install) ? "The recorder is now" : "The recorder was already")
                        + " in the Local layer. It logs to " + logs + ", which git ignores.");
                layers.load(terminal).handlers().stream()
                        .filter(Recorder::is)
                        .map(Handler::inactive)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .ifPresent(why -> terminal.warn("It will not run. " + why + "."));
            }
            case REMOVE ->
                terminal.print(
                        save(recordings::remove)
                                ? "The recorder is removed. Its logs stay in " + logs + "."
                                : "The recorder is not installed.");
            case ARCHIVE -> {
                TranscriptArchive.ArchiveResult receipt = recordings.archive();
                receipt.warnings().forEach(terminal::warn);
                terminal.print("Copied " + Words.count(receipt.copied(), "new or changed file") + " to "
                        + recordings.library().archive() + ".");
            }
        }
        return OK;
    }

    /** Returns whether anything changed. */
    private boolean save(Consumer<Drafts.UndoStep> change) {
        return LockedEdit.saveStep(layers.places(), layers.studioHome(), change);
    }

    private void list(Terminal terminal, List<RecordingLibrary.Item> items, Places places) {
        if (layers.json()) {
            ObjectNode json = Json.object();
            ArrayNode array = json.putArray("recordings");
            items.forEach(item -> array.addObject()
                    .put("file", item.file().toString())
                    .put("modified", item.modified().toString())
                    .put("firstPrompt", item.firstPrompt()));
            terminal.print(json);
        } else if (items.isEmpty()) {
            terminal.print("No recordings yet. Use Claude Code in this project, or run: hook-studio record install");
        } else {
            items.forEach(item -> terminal.print(item.title() + "\n    " + places.show(item.file())));
        }
    }
}
