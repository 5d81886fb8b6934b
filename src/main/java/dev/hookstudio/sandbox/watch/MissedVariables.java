package dev.hookstudio.sandbox.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.sandbox.process.HandlerEnvironment;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.script.ScriptReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds variables that are set here but withheld from a handler. A trace cannot show them, so its code is read. */
public final class MissedVariables {
    /** A shell or Claude Code sets these afresh, so their values here would not reach a handler outside either. */
    private static final Set<String> ALWAYS_RESET =
            Set.of("_", "PWD", "OLDPWD", "SHLVL", "IFS", "CLAUDE_ENV_FILE", "CLAUDE_PLUGIN_ROOT", Launch.PLUGIN_DATA);

    private final HandlerRunner.Stage stage;
    private final ScriptReader scripts;
    private final Set<String> setHere;
    private final IdentityHashMap<Handler, List<String>> wanted = new IdentityHashMap<>();

    public MissedVariables(HandlerRunner.Stage stage, Map<String, String> environment) {
        this.stage = stage;
        this.scripts = new ScriptReader(stage.config().places(), this::text);
        this.setHere = HandlerEnvironment.withUsersLocale(environment).keySet();
    }

    public synchronized List<String> of(Handler handler, Set<String> given) {
        return wanted.computeIfAbsent(handler, key -> scripts.of(key).variables()).stream()
                .filter(name -> setHere.contains(name) && !given.contains(name) && !ALWAYS_RESET.contains(name))
                .toList();
    }

    private Optional<String> text(Path file) {
        Overlay overlay = stage.overlay();
        Overlay.Content draft = overlay.written().get(file);
        if (draft != null) {
            return Optional.of(new String(draft.bytes(), UTF_8));
        }
        Path onDisk = overlay.onDisk(stage.config().places().project(), file);
        try {
            return !overlay.deletes(file)
                            && Files.isRegularFile(onDisk)
                            && Files.size(onDisk) <= ScriptReader.SIZE_LIMIT
                    ? Optional.of(new String(Files.readAllBytes(onDisk), UTF_8))
                    : Optional.empty();
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }
}
