package dev.hookstudio.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.config.Documents;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.sync.SharedPart.SharedFile;
import dev.hookstudio.sync.SharedPart.SharedHandler;
import dev.hookstudio.sync.SharedPart.SharedProtection;
import dev.hookstudio.sync.SharedPart.SharedRule;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Either side of a sync. It refuses every path that a link or {@code ..} leads out of the project. */
final class SyncedProject {
    final FileView view;
    final Places places;

    private final RealPaths realPaths = new RealPaths();
    private final Document settings;
    private final List<Handler> handlers;

    SyncedProject(FileView view) {
        this.view = view;
        this.places = view.places();
        Path path = inside(places.settings(Layer.PROJECT));
        String text = view.readStrictly(path).orElse("{}");
        this.settings = Documents.parse(path, text);
        HookFile file = HookFileReader.read(Source.settings(Layer.PROJECT, path), text);
        file.fatalFault().ifPresent(fault -> {
            throw new SyntaxException(fault.span().start(), fault.cause()).in(path, text);
        });
        this.handlers = file.handlers();
    }

    List<Handler> handlers() {
        return handlers;
    }

    /** The variables that its shared settings give to handlers. */
    List<String> variables() {
        return Json.keys(settings.root().value().path("env"));
    }

    /** The lists of protections that the team shares. */
    List<ProtectionFile> lists() {
        return ProtectionFile.all(view).stream()
                .filter(list -> list.settings().layer() == Layer.PROJECT)
                .toList();
    }

    /** Its shared handlers, rules and protections. */
    Stream<SharedPart> entries() {
        Stream<SharedPart> rules = Stream.of(RuleList.values())
                .flatMap(list -> Json.texts(settings.valueAt(list.pointer())).stream()
                        .map(text -> SharedRule.of(list, text, places)));
        Stream<SharedPart> protections = lists().stream().flatMap(list -> {
            String name = name(inside(list.path()));
            return list.read(view).stream().map(row -> SharedProtection.of(name, row, places));
        });
        Stream<SharedPart> hooks = handlers.stream().map(handler -> SharedHandler.of(handler, places));
        return Stream.of(hooks, rules, protections).flatMap(parts -> parts);
    }

    /** Empty if there is no such file. */
    Optional<SharedFile> file(Path file) {
        return view.readStrictly(inside(file)).map(text -> {
            if (!Arrays.equals(text.getBytes(UTF_8), view.bytes(file).orElseThrow())) {
                throw new InputException(file + ": not UTF-8 text, which is all that sync takes");
            }
            return SharedFile.of(name(file), text, view.isExecutable(file));
        });
    }

    Path path(String name) {
        return inside(places.project().resolve(name).normalize());
    }

    String name(Path file) {
        return places.project().relativize(file).toString().replace(File.separatorChar, '/');
    }

    /** Whether the path stays in the project when its links are followed. A dead link could lead anywhere. */
    boolean holds(Path file) {
        return realPaths.apply(file).startsWith(realPaths.apply(places.project()))
                && Stream.iterate(file, Objects::nonNull, Path::getParent)
                        .noneMatch(step -> Files.isSymbolicLink(step) && !Files.exists(step));
    }

    Path inside(Path file) {
        if (!holds(file)) {
            throw new InputException(file + ": leads out of " + places.project() + ", and sync does not follow it");
        }
        return file;
    }
}
