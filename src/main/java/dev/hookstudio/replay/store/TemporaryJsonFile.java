package dev.hookstudio.replay.store;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps records in a private temporary file, so that memory holds only their offsets. Thread-safe. */
final class TemporaryJsonFile implements AutoCloseable {
    /** The records add levels around an event that may already be at the nesting limit. */
    private static final StreamReadConstraints LIMITS = StreamReadConstraints.builder()
            .maxNestingDepth(2 * Json.MAX_DEPTH)
            .maxStringLength(Integer.MAX_VALUE)
            .build();

    private static final ObjectMapper MAPPER = new ObjectMapper(
                    JsonFactory.builder().streamReadConstraints(LIMITS).build())
            .addMixIn(HookEvent.class, EventAsInput.class)
            // Jackson would write a path as a URI, which makes a relative one absolute.
            .registerModule(new SimpleModule()
                    .addSerializer(Path.class, ToStringSerializer.instance)
                    .addDeserializer(Path.class, new FromStringDeserializer<Path>(Path.class) {
                        @Override
                        protected Path _deserialize(String text, DeserializationContext context) {
                            return Path.of(text);
                        }
                    }));

    /** Tells Jackson to store a {@link HookEvent} as its input. */
    abstract static class EventAsInput {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        EventAsInput(ObjectNode input) {}

        @JsonValue
        abstract ObjectNode input();
    }

    private final File path;
    /** Not a channel, which an interrupt would close for all threads. */
    private final RandomAccessFile file;

    TemporaryJsonFile() {
        try {
            path = Files.createTempFile("hook-studio-", ".steps").toFile();
            file = new RandomAccessFile(path, "rw");
        } catch (IOException e) {
            throw failure(e);
        }
        // On Unix the open file stays usable, and a crash leaves no copy of the recording behind.
        path.delete();
    }

    /** Returns the value's offset. */
    synchronized long append(Record value) {
        try {
            byte[] bytes = MAPPER.writeValueAsBytes(value);
            long offset = file.length();
            file.seek(offset);
            file.writeInt(bytes.length);
            file.write(bytes);
            return offset;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    synchronized <T extends Record> T read(long offset, Class<T> type) {
        try {
            file.seek(offset);
            byte[] bytes = new byte[file.readInt()];
            file.readFully(bytes);
            return MAPPER.readValue(bytes, type);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
        path.delete();
    }

    private static InputException failure(IOException cause) {
        return InputException.of("The replay's temporary file in " + System.getProperty("java.io.tmpdir"), cause);
    }
}
