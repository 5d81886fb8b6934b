package dev.hookstudio.recording.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.LogRecordReader;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.JsonReader;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A team's distinct tool calls, as a file that is committed: a header, then a call a line, sorted. */
public final class Corpus {
    static final int MAX_CALL_CHARS = 64 << 10;

    private static final Path PLACE = Path.of(".hook-studio", "corpus.jsonl");
    private static final String FORMAT = "hook-studio-corpus";
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 8 << 20;
    private static final ObjectWriter SORTED = Json.mapper().writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    /** A call, and the line that it was read from; 0 if it is new. */
    public record CorpusCall(ObjectNode json, long line) {}

    private final Path file;
    private final SortedMap<String, CorpusCall> calls = new TreeMap<>();
    private long addedChars;

    private Corpus(Path file) {
        this.file = file;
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
     * One bad line rejects the whole file, so that a gate cannot pass on only some calls. Blank text is an empty
     * corpus.
     */
    static Corpus parse(Path file, String text) {
        var corpus = new Corpus(file);
        List<String> lines = Words.withoutBom(text).lines().toList();
        boolean headed = false;
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).isBlank()) {
                continue;
            }
            if (headed) {
                ObjectNode call = call(lines.get(i), file + ":" + (i + 1));
                corpus.calls.putIfAbsent(identity(call), new CorpusCall(call, i + 1));
            } else {
                Documents.versioned(file, "\n".repeat(i) + lines.get(i), VERSION);
                headed = true;
            }
        }
        return corpus;
    }

    public Path file() {
        return file;
    }

    public Collection<CorpusCall> calls() {
        return calls.values();
    }

    void add(ObjectNode call) {
        if (calls.putIfAbsent(identity(call), new CorpusCall(call, 0)) == null) {
            addedChars += Json.compact(call).length();
            refuseOver(addedChars);
        }
    }

    public void remove(ObjectNode call) {
        calls.remove(identity(call));
    }

    String text() {
        String header = Json.compact(Json.object().put("format", FORMAT).put("version", VERSION));
        String text =
                calls().stream().map(call -> Json.compact(call.json()) + "\n").collect(joining("", header + "\n", ""));
        refuseOver(text.getBytes(UTF_8).length);
        return text;
    }

    private void refuseOver(long size) {
        if (size > MAX_BYTES) {
            throw new InputException(file + ": it would be larger than 8 MiB, the limit. Take fewer recordings");
        }
    }

    private static ObjectNode call(String line, String place) {
        try {
            if (JsonReader.read(line).value() instanceof ObjectNode call
                    && call.path("tool_name").isTextual()
                    && call.path("tool_input").isObject()) {
                return call;
            }
        } catch (SyntaxException e) {
            throw new InputException(place + ": " + e.getMessage(), e);
        }
        throw new InputException(place + ": a call needs \"tool_name\" and \"tool_input\"");
    }

    /**
     * The key for finding duplicates and for sorting. It ignores a command's description, which Claude words
     * differently each time.
     */
    private static String identity(ObjectNode call) {
        ObjectNode rest = call.deepCopy();
        String tool = rest.remove("tool_name").asText();
        var input = (ObjectNode) rest.remove("tool_input");
        if (tool.equals("Bash")) {
            input.remove("description");
        }
        try {
            return tool + " " + SORTED.writeValueAsString(List.of(input, rest));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
