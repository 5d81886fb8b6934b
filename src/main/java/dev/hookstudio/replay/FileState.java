package dev.hookstudio.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.config.Configuration;
import dev.hookstudio.config.FileView;
import dev.hookstudio.match.ScriptCall;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of all that one version's handlers may read, at one moment.
 *
 * @param files something for each file that differs when the file does; null if there are too many to look at
 */
record FileState(Configuration config, @Nullable Map<Path, Object> files) {
    private static final int MAX_FILES = 100_000;

    static FileState of(Configuration config) {
        Places places = config.places();
        Overlay overlay = config.view().overlay();

        Map<Path, Object> files = new HashMap<>();
        for (Path root : config.effective().folders()) {
            Path real = overlay.onDisk(places.project(), root);
            try (Stream<Path> found =
                    Files.exists(real) ? Files.walk(real, FileVisitOption.FOLLOW_LINKS) : Stream.empty()) {
                found.limit(MAX_FILES)
                        .filter(Files::isRegularFile)
                        .forEach(file -> files.put(
                                root.resolve(real.relativize(file)),
                                List.of(
                                        file.toFile().length(),
                                        file.toFile().lastModified(),
                                        Files.isExecutable(file))));
            } catch (IOException | UncheckedIOException unreadable) {
                return new FileState(config, null);
            }
        }
        files.keySet().removeAll(overlay.deleted());
        files.putAll(overlay.written());
        return new FileState(config, files.size() < MAX_FILES / 2 ? files : null);
    }

    /** Each earlier handler that nothing has changed for, with its counterpart here. */
    Map<Handler, Handler> unchangedSince(FileState earlier) {
        IdentityHashMap<Handler, Handler> successors = new IdentityHashMap<>();
        Map<Path, Object> then = earlier.files;
        if (files == null
                || then == null
                || !config.effective().env().equals(earlier.config.effective().env())) {
            return successors;
        }
        Set<Path> changed = new HashSet<>();
        Stream.concat(files.keySet().stream(), then.keySet().stream())
                .filter(file -> !Objects.equals(requireNonNull(files).get(file), then.get(file)))
                .forEach(changed::add);
        Set<Path> explained = new HashSet<>();
        for (Configuration version : List.of(config, earlier.config)) {
            version.files().forEach(file -> explained.add(file.path()));
            version.handlers().forEach(handler -> explained.addAll(scripts(handler)));
        }
        if (!explained.containsAll(changed)) {
            return successors;
        }
        for (Handler old : earlier.config.handlers()) {
            config.handlers().stream()
                    .filter(handler -> handler.type() == HandlerType.COMMAND
                            && handler.source().equals(old.source())
                            && handler.event().equals(old.event())
                            && handler.fields().equals(old.fields()))
                    .filter(handler -> !successors.containsValue(handler) && !mayRead(handler, changed))
                    .findFirst()
                    .ifPresent(handler -> successors.put(old, handler));
        }
        return successors;
    }

    /** A script that names a changed file may call it, and one that cannot be looked into may do anything. */
    private boolean mayRead(Handler handler, Set<Path> changed) {
        List<Path> scripts = scripts(handler);
        if (scripts.stream()
                .anyMatch(script -> changed.contains(script)
                        || script.toFile().length() > FileView.MAX_BYTES
                        || !requireNonNull(files).containsKey(script))) {
            return true;
        }
        String text = handler.target()
                + scripts.stream()
                        .flatMap(script -> config.view().read(script).stream())
                        .collect(joining("\n"));
        return changed.stream().anyMatch(file -> text.contains(String.valueOf(file.getFileName())));
    }

    private List<Path> scripts(Handler handler) {
        return ScriptCall.of(handler, config.places()).stream()
                .map(ScriptCall::file)
                .toList();
    }
}
