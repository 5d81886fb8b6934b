package dev.hookstudio.replay.reuse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.config.FileView;
import dev.hookstudio.dispatch.Footprint;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Overlay;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the paths that a run depended on. */
final class RunDependencies {
    /** Linux reads this much of a {@code #!} line. */
    private static final int SHEBANG_BYTES = 256;

    private static final int MAX_INTERPRETERS = 5;
    private static final Pattern SHEBANG = Pattern.compile("#![ \\t]*+([^ \\t\\n\\x00]++)");

    private final FileView view;
    private final Map<String, Optional<String>> interpreters = new ConcurrentHashMap<>();

    RunDependencies(FileView view) {
        this.view = view;
    }

    /**
     * Adds the working folder and the scripts' interpreters, which no footprint lists because the handler does not open
     * them itself.
     */
    Stream<PathLookup.PathQuery> of(Footprint footprint, HookEvent event) {
        Stream<String> started = footprint.programs().stream()
                .flatMap(program -> Stream.iterate(
                                program,
                                Objects::nonNull,
                                script -> interpreters
                                        .computeIfAbsent(script, this::interpreter)
                                        .orElse(null))
                        .limit(MAX_INTERPRETERS));
        Stream<String> named = Stream.of(
                        Stream.of(view.places().project().resolve(event.cwd()).toString()),
                        started,
                        footprint.read().stream(),
                        footprint.lookedFor().stream())
                .flatMap(paths -> paths);
        return Stream.concat(
                named.map(path -> new PathLookup.PathQuery(path, false)),
                footprint.listed().stream().map(path -> new PathLookup.PathQuery(path, true)));
    }

    private Optional<String> interpreter(String program) {
        Path file = Path.of(program);
        Overlay.Content draft = view.overlay().written().get(file);
        Path stored = view.overlay().onDisk(view.places().project(), file);
        if (draft == null && !Files.isRegularFile(stored)) {
            return Optional.empty();
        }
        try (InputStream in = draft != null ? new ByteArrayInputStream(draft.bytes()) : Files.newInputStream(stored)) {
            Matcher line = SHEBANG.matcher(new String(in.readNBytes(SHEBANG_BYTES), UTF_8));
            return line.lookingAt() ? Optional.of(line.group(1)) : Optional.empty();
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }
}
