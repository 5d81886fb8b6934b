package dev.hookstudio.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.SyntaxException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the one event that a command is given. */
public final class EventInput {
    private static final int MAX_BYTES = 16 << 20;

    private EventInput() {}

    /** The file is {@code -} for stdin. */
    public static HookEvent read(String file, Terminal terminal) {
        String name = file.equals("-") ? "stdin" : file;
        String text = "";
        try (InputStream in = file.equals("-") ? terminal.in() : Files.newInputStream(Path.of(file))) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new InputException(name + ": larger than " + (MAX_BYTES >> 20) + " MiB, the limit for one event");
            }
            text = new String(bytes, UTF_8);
            return HookEvent.parse(text);
        } catch (IOException e) {
            throw InputException.of(name, e);
        } catch (SyntaxException e) {
            throw e.in(name, text);
        }
    }
}
