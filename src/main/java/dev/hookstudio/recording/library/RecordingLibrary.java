package dev.hookstudio.recording.library;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.LogRecordReader;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.recording.corpus.Corpus;
import dev.hookstudio.recording.transcript.TranscriptFolders;
import dev.hookstudio.recording.transcript.TranscriptRows;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The recordings that a project has without any set-up.
 *
 * @param archive where transcripts are kept from Claude Code's clean-up
 */
public record RecordingLibrary(Places places, Path archive) {
    private static final int ROWS_TO_FIRST_PROMPT = 200;

    /** One file, as a list shows it. The prompt is empty if none is near its start. */
    public record Item(Path file, Instant modified, String firstPrompt) {
        public String title() {
            return DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT)
                            .format(modified.atZone(ZoneId.systemDefault()))
                    + "  " + (firstPrompt.isEmpty() ? file.getFileName() : Words.brief(firstPrompt, 60));
        }
    }

    public Path logs() {
        return places.project().resolve(".claude/logs");
    }

    /** The files that exist but cannot be read. */
    public List<UnreadableRecord> unreadable() {
        return files().stream()
                .flatMap(file -> Recording.whyUnreadable(file).stream())
                .toList();
    }

    /** Those that can be read, newest first. */
    public List<Item> list() {
        return files().stream()
                .filter(file -> Recording.whyUnreadable(file).isEmpty())
                .map(file -> new Item(file, modified(file), firstPrompt(file)))
                .sorted(Comparator.comparing(Item::modified).reversed())
                .toList();
    }

    /** Everything, with each session once. */
    public Recording all() {
        return recording(files());
    }

    /** Everything but the corpus. It may be nothing if there is a corpus, which can still be brought up to date. */
    public Recording history() {
        List<Path> files = historyFiles();
        return files.isEmpty() && Files.exists(Corpus.fileOf(places)) ? new Recording(files, true) : recording(files);
    }

    private Recording recording(List<Path> files) {
        if (files.isEmpty()) {
            throw new InputException(places.project() + ": no recordings in " + places.transcripts() + " or " + logs()
                    + ". Name a recording, install the recorder, or commit a corpus");
        }
        if (files.stream().allMatch(file -> Recording.whyUnreadable(file).isPresent())) {
            throw new InputException("No recording can be read: "
                    + unreadable().stream().map(UnreadableRecord::toString).collect(joining("; ")));
        }
        return new Recording(files, true);
    }

    /** The history, and then the corpus. */
    public List<Path> files() {
        Stream<Path> corpus =
                Stream.of(Corpus.fileOf(places)).filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS));
        return Stream.concat(historyFiles().stream(), corpus).toList();
    }

    /**
     * Transcripts come first, because only they record what hooks decided. Of a transcript and its archived copy, the
     * longer is used. Unreadable files are included, so that a replay reports them.
     */
    private List<Path> historyFiles() {
        Map<Path, Path> longest = new LinkedHashMap<>();
        List<Path> unreadable = new ArrayList<>();
        for (Path folder : Stream.concat(Stream.of(archive), TranscriptFolders.of(places).stream())
                .toList()) {
            for (Path file : Recording.filesIn(folder)) {
                if (ReadFailure.at(file).isPresent()) {
                    unreadable.add(file);
                } else {
                    longest.merge(
                            folder.relativize(file),
                            file,
                            (kept, later) -> length(kept) > length(later) ? kept : later);
                }
            }
        }
        Stream<Path> transcripts = Stream.concat(unreadable.stream(), longest.values().stream())
                .filter(file -> file.toString().endsWith(".jsonl")
                        || ReadFailure.at(file).isPresent())
                .sorted(Comparator.comparing(RecordingLibrary::modified));
        return Stream.concat(transcripts, Recording.filesIn(logs()).stream()).toList();
    }

    private static long length(Path file) {
        return Files.isRegularFile(file) && Files.isReadable(file)
                ? file.toFile().length()
                : -1;
    }

    private static Instant modified(Path file) {
        return Instant.ofEpochMilli(file.toFile().lastModified());
    }

    private static String firstPrompt(Path file) {
        JsonNode first = LogRecordReader.firstRow(
                file, ROWS_TO_FIRST_PROMPT, row -> promptIn(row).isPresent());
        return promptIn(first).orElse("");
    }

    private static Optional<String> promptIn(JsonNode row) {
        JsonNode input = requireNonNullElse(row.findParent("hook_event_name"), row);
        return TranscriptRows.prompt(row)
                .map(TranscriptRows.Prompt::text)
                .or(() -> Optional.ofNullable(input.path("prompt").textValue()));
    }
}
