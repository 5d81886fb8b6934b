package dev.hookstudio.lint.checks;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Pairs handlers with their code. A script is read once, however many handlers call it. */
public final class HookReader {
    private final FileView view;

    private final ScriptReader scripts;
    private final Map<Path, Set<EventSpec>> callers = new HashMap<>();

    HookReader(FileView view) {
        this.view = view;

        this.scripts = new ScriptReader(view.places(), this::text);
    }

    List<Hook> hooks(HookFile file) {
        List<Hook> hooks = new ArrayList<>();
        for (Handler handler : file.handlers()) {
            // Handlers under a misspelt event are checked too: their faults matter once the name is fixed.
            Catalogue.find(handler.firesOn())
                    .or(() -> Words.nearest(handler.event(), Catalogue.names()).map(Catalogue::get))
                    .filter(spec -> handler.fields().isObject() && HookEdits.isGrouped(handler.pointer()))
                    .ifPresent(spec -> hooks.add(hook(handler, spec, file)));
        }
        return hooks;
    }

    List<EventSpec> eventsOf(Hook hook, ScriptFacts script) {
        return Stream.concat(Stream.of(hook.spec()), callers.getOrDefault(script.file(), Set.of()).stream())
                .distinct()
                .toList();
    }

    private Hook hook(Handler handler, EventSpec spec, HookFile file) {
        HandlerFacts facts = scripts.of(handler);
        facts.files()
                .forEach(path -> callers.computeIfAbsent(path, key -> new LinkedHashSet<>())
                        .add(spec));
        List<ScriptFacts> own = facts.scripts().stream()
                .filter(script -> script.file() == null || isOwn(script.file(), handler.source(), view.places()))
                .toList();
        return new Hook(handler, spec, new HookMatcher(handler.matcher(), spec), file, facts, own);
    }

    /** Whether a file is the user's own, and not part of the system or of a package. */
    public static boolean isOwn(Path file, Source source, Places places) {
        boolean near = Stream.of(places.project(), places.home(), places.configDir(), places.managedDir())
                        .anyMatch(file::startsWith)
                || (source.plugin() != null && file.startsWith(source.plugin().root()))
                || Stream.iterate(source.file(), Objects::nonNull, Path::getParent)
                        .anyMatch(folder -> folder.endsWith(".claude") && file.startsWith(folder.getParent()));
        return near
                && Stream.of("node_modules", ".venv", "venv")
                        .noneMatch(folder -> file.toString().contains(File.separator + folder + File.separator));
    }

    private Optional<String> text(Path file) {
        try {
            return view.isFile(file) ? view.read(file) : Optional.empty();
        } catch (InputException unreadable) {
            return Optional.empty();
        }
    }
}
