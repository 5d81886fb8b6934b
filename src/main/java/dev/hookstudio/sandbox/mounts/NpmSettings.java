package dev.hookstudio.sandbox.mounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives handlers the switches of the user's {@code .npmrc}. The real file can hold tokens, so it stays hidden. */
public final class NpmSettings {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern HARMLESS = Pattern.compile(
            "[\\w-]+\\s*=\\s*(?:true|false|\\d{1,3})|(?:loglevel|audit-level|save-prefix|tag|access|omit)\\s*=.*");

    private NpmSettings() {}

    public static Path file(Places places) {
        return places.home().resolve(".npmrc");
    }

    /** Writes the substitute file. Returns its path in the sandbox, or nothing if the real one is absent or granted. */
    public static Optional<Path> provide(Layout layout) throws IOException {
        if (!layout.hides(file(layout.places()))) {
            return Optional.empty();
        }
        Path seen = HandlerRunner.Stage.EXTRAS.resolve("npmrc");
        Files.write(
                layout.mirrorOf(seen).orElseThrow().cleared(seen),
                settings(layout.places()).filter(HARMLESS.asMatchPredicate()).toList());
        return Optional.of(seen);
    }

    /** The names of the settings that handlers do not get, without the scope or host before them. */
    public static List<String> withheldKeys(Places places) throws IOException {
        return settings(places)
                .filter(HARMLESS.asMatchPredicate().negate())
                .map(line -> line.replaceFirst("\\s*=.*", "").replaceFirst(".*:", ""))
                .filter(key -> !key.isEmpty())
                .toList();
    }

    private static Stream<String> settings(Places places) throws IOException {
        Path file = file(places);
        if (!Files.isRegularFile(file) || !Files.isReadable(file) || Files.size(file) > MAX_BYTES) {
            return Stream.empty();
        }
        return Words.withoutBom(new String(Files.readAllBytes(file), UTF_8))
                .lines()
                .map(String::strip)
                .filter(line -> line.contains("=") && !line.startsWith("#") && !line.startsWith(";"));
    }
}
