package dev.hookstudio.loads;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.match.Wildcard;
import dev.hookstudio.model.Handler;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the {@link HandlerFiles} of one version's handlers. It caches, so make a new one when files change. */
public final class HandlerFilesReader {
    private static final List<Predicate<String>> GENERATED = Resources.rows(HandlerFilesReader.class, "generated.txt")
            .map(Wildcard::of)
            .toList();

    final FileView view;
    final Map<String, String> env;

    private final Predicate<Path> mayRead;
    private final ScriptReader scripts;
    private final Map<Path, Optional<String>> texts = new HashMap<>();
    private final Map<Path, List<Path>> folders = new HashMap<>();

    public HandlerFilesReader(Configuration config) {
        this(config.view(), config.effective().env(), file -> true);
    }

    /**
     * @param env the variables that the settings give to handlers
     * @param mayRead the files that are followed. Others are listed, but what they load is not
     */
    public HandlerFilesReader(FileView view, Map<String, String> env, Predicate<Path> mayRead) {
        this.view = view;
        this.env = env;
        this.mayRead = mayRead;
        this.scripts = new ScriptReader(view.places(), this::text);
    }

    public HandlerFiles of(Handler handler) {
        return of(handler, scripts.of(handler));
    }

    /** Parsing is slow, so a caller that has the facts passes them. */
    public HandlerFiles of(Handler handler, HandlerFacts facts) {
        return new HandlerFiles(handler, facts, this);
    }

    /** Empty if the file is missing, closed or too large to be a script. */
    Optional<String> text(Path file) {
        return texts.computeIfAbsent(file, this::read);
    }

    /** The files and folders in a folder, less those that programs write. */
    List<Path> children(Path folder) {
        return folders.computeIfAbsent(
                folder,
                key -> view.find(folder, 1, child -> !isGenerated(child)).stream()
                        .filter(child -> !child.equals(folder))
                        .toList());
    }

    private Optional<String> read(Path file) {
        try {
            return mayRead.test(file) && view.onDisk(file).toFile().length() <= ScriptReader.SIZE_LIMIT
                    ? view.read(file)
                    : Optional.empty();
        } catch (InputException closed) {
            return Optional.empty();
        }
    }

    private static boolean isGenerated(Path path) {
        return GENERATED.stream().anyMatch(pattern -> pattern.test(String.valueOf(path.getFileName())));
    }
}
