package dev.hookstudio.sandbox;

import dev.hookstudio.dispatch.Capture;
import dev.hookstudio.system.Disk;
import dev.hookstudio.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Packs a small system's locales into one file, as larger systems keep theirs. From a folder, each program loads its
 * locale with some forty calls, and each call stops for the tracer.
 */
final class LocaleArchive {
    private static final Path LOCALES = Path.of("/usr/lib/locale");
    /** Packing more would take longer than a session saves. */
    private static final int MAX_LOCALES = 4;

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private LocaleArchive() {}

    /** What to mount where, so that the archive stands beside the folders. Empty if the system is better left as it is. */
    static Map<Path, Path> pack(ScratchFolder scratch) throws IOException, InterruptedException {
        List<Path> locales = Disk.children(LOCALES);
        // An entry that is no folder is the system's own archive.
        if (locales.isEmpty()
                || locales.size() > MAX_LOCALES
                || !locales.stream().allMatch(Files::isDirectory)) {
            return Map.of();
        }
        Path root = scratch.newFolder("locales");
        Path packed = root.resolve(LOCALES.getRoot().relativize(LOCALES));
        Map<Path, Path> mounts = new LinkedHashMap<>(Map.of(LOCALES, packed));
        List<String> command =
                new ArrayList<>(List.of("/usr/bin/env", "localedef", "--add-to-archive", "--prefix=" + root));
        for (Path locale : locales) {
            Files.createDirectories(packed.resolve(locale.getFileName()));
            mounts.put(locale, locale);
            command.add(locale.toString());
        }
        Launch.Exit exit =
                Processes.run(new Launch(command, root, Map.of(), "", PATIENCE), new Capture(), new Capture());
        return Objects.equals(exit.code(), 0) ? mounts : Map.of();
    }
}
