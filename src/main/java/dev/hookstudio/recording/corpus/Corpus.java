package dev.hookstudio.recording.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.LogRecordReader;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.JsonReader;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Tree;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A team's events, as a file that is committed: a header, then an event a line, sorted. */
public final class Corpus {
    public static final int MAX_LINE_CHARS = 64 << 10;

    private static final Path PLACE = Path.of(".hook-studio", "corpus.jsonl");
    private static final String FORMAT = "hook-studio-corpus";
    private static final int VERSION = 2;
    private static final int MAX_BYTES = 8 << 20;
    private static final ObjectWriter SORTED = Json.mapper().writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    /** An event, and the line that it was read from; 0 if it is new. */
    public record CorpusLine(ObjectNode json, long number) {}

    private final Path file;
    private final SortedMap<String, CorpusLine> events = new TreeMap<>();
    private int version = VERSION;
    private long addedChars;

    private Corpus(Path file) {
        this.file = file;
    }

    public static Corpus empty(Path file) {
        return new Corpus(file);
    }

    public static Path fileOf(Places places) {
        return places.project().resolve(PLACE);
    }

    public static boolean is(Path file) {
        return file.endsWith(PLACE)
                || LogRecordReader.firstRow(file, row -> true)
                        .path("format")
                        .asText()
                        .equals(FORMAT);
    }

    public static Corpus read(Path file) {
        ReadFailure.refuse(file);
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new InputException(file + ": larger than 8 MiB, the limit");
            }
            return parse(file, Files.readString(file));
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    /**
     * One bad line rejects the whole file, so that a gate cannot pass on only some events. Blank text is an empty
     * corpus.
     */
    public static Corpus parse(Path file, String text) {
        var corpus = new Corpus(file);
        List<String> lines = Words.withoutBom(text).lines().toList();
        boolean headed = false;
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).isBlank()) {
                continue;
            }
            if (headed) {
                ObjectNode event = event(lines.get(i), file + ":" + (i + 1));
                corpus.events.putIfAbsent(identity(event), new CorpusLine(event, i + 1));
            } else {
                Document header = Documents.versioned(file, "\n".repeat(i) + lines.get(i), VERSION);
                corpus.version = header.root().value().path("version").asInt();
                headed = true;
            }
        }
        return corpus;
    }

    public Path file() {
        return file;
    }

    public Collection<CorpusLine> lines() {
        return events.values();
    }

    /** Whether it is of version 1, whose lines were masked by patterns alone. */
    public boolean isOutdated() {
        return version < VERSION;
    }

    public boolean has(ObjectNode event) {
        return events.containsKey(identity(event));
    }

    public void add(ObjectNode event) {
        if (events.putIfAbsent(identity(event), new CorpusLine(event, 0)) == null) {
            addedChars += Json.compact(event).length();
            refuseOver(addedChars);
        }
    }

    public void remove(ObjectNode event) {
        events.remove(identity(event));
    }

    public String text() {
        String header = Json.compact(Json.object().put("format", FORMAT).put("version", VERSION));
        String text =
                lines().stream().map(line -> Json.compact(line.json()) + "\n").collect(joining("", header + "\n", ""));
        refuseOver(text.getBytes(UTF_8).length);
        return text;
    }

    private void refuseOver(long size) {
        if (size > MAX_BYTES) {
            throw new InputException(file + ": it would be larger than 8 MiB, the limit. Take fewer recordings");
        }
    }

    /** Version 1 held only tool calls, and did not name their event. Neither need a line that is added by hand. */
    private static ObjectNode event(String line, String place) {
        try {
            Tree tree = JsonReader.read(line);
            if (tree.value() instanceof ObjectNode call && call.has("tool_name") && !call.has("hook_event_name")) {
                call.put("hook_event_name", "PreToolUse");
            }
            return HookEvent.of(tree).input();
        } catch (SyntaxException e) {
            throw new InputException(place + ": " + e.getMessage(), e);
        }
    }

    /**
     * The key for finding duplicates and for sorting. It ignores a command's description, which Claude words
     * differently each time.
     */
    private static String identity(ObjectNode json) {
        var event = new HookEvent(json.deepCopy());
        if (event.tool().equals("Bash") && event.toolInput() instanceof ObjectNode input) {
            input.remove("description");
        }
        try {
            return event.title() + " " + SORTED.writeValueAsString(List.of(event.toolInput(), event.input()));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
