package dev.hookstudio.ui.shell;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sample projects. Each opens as a copy, with a home and a managed folder of its own. */
record Samples(Path folder, StudioHome home) {
    List<String> names() {
        return Stream.of(requireNonNullElse(folder.toFile().listFiles(File::isDirectory), new File[0]))
                .map(File::getName)
                .sorted(Comparator.comparing((String name) -> !name.equals("security-guard"))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    Places copy(String name) throws IOException {
        Path source = folder.resolve(name);
        Path copy = Files.createTempDirectory(Files.createDirectories(home.writable("samples")), name + "-")
                .toRealPath();
        Places places = Places.of(copy.resolve(name), copy.resolve("home"), copy.resolve("managed"));
        var folders = Map.of("project", places.project(), "home", places.home(), "managed", places.managedDir());
        for (Map.Entry<String, Path> part : folders.entrySet()) {
            Path from = source.resolve(part.getKey());
            Files.createDirectories(part.getValue());
            for (Path file : new FileView(places, Overlay.NONE).list(from, 20)) {
                Path target = part.getValue().resolve(from.relativize(file));
                SafeWriter.write(target, Files.readAllBytes(file), Files.isExecutable(file));
            }
        }
        return places;
    }
}
