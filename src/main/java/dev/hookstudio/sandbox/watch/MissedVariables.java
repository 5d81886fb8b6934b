package dev.hookstudio.sandbox.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.sandbox.process.HandlerEnvironment;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.ProcessActivity;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.ScriptReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds variables that are set here but withheld from a handler. A trace cannot show them, so its code is read. */
final class MissedVariables {
    /** A shell or Claude Code sets these afresh, so their values here would not reach a handler outside either. */
    private static final Set<String> ALWAYS_RESET =
            Set.of("_", "PWD", "OLDPWD", "SHLVL", "IFS", "CLAUDE_ENV_FILE", "CLAUDE_PLUGIN_ROOT", Launch.PLUGIN_DATA);

    private static final int MAX_LISTS = 20;

    private record Reads(HandlerFacts code, List<String> named, ComputedVariables computed) {}

    private final HandlerRunner.Stage stage;
    private final ScriptReader scripts;
    private final Set<String> setHere;
    private final IdentityHashMap<Handler, Reads> reads = new IdentityHashMap<>();

    MissedVariables(HandlerRunner.Stage stage, Map<String, String> environment) {
        this.stage = stage;
        this.scripts = new ScriptReader(stage.config().places(), this::text);
        this.setHere = HandlerEnvironment.withUsersLocale(environment).keySet();
    }

    HandlerFacts codeOf(Handler handler) {
        return readsOf(handler).code();
    }

    /** The likeliest come first. */
    Stream<String> of(Handler handler, Launch launch, @Nullable ProcessActivity activity) {
        Reads known = readsOf(handler);
        Stream<String> wanted = known.named().stream();
        if (known.computed().computes()) {
            Predicate<String> mentioned = known.computed().mayRead(launch.stdin(), listsRead(activity, known.code()));
            wanted = Stream.concat(wanted, setHere.stream().filter(mentioned));
        }
        return Stream.concat(wanted, known.computed().takesAll() ? setHere.stream() : Stream.empty())
                .filter(name -> setHere.contains(name)
                        && !launch.environment().containsKey(name)
                        && !ALWAYS_RESET.contains(name))
                .distinct();
    }

    private synchronized Reads readsOf(Handler handler) {
        return reads.computeIfAbsent(handler, key -> {
            HandlerFacts code = scripts.of(key);
            return new Reads(code, code.variables(), ComputedVariables.in(code));
        });
    }

    /** The user's own files that the run read besides its code, any of which may be a list of names. */
    private Stream<String> listsRead(@Nullable ProcessActivity activity, HandlerFacts code) {
        List<Path> folders = stage.config().folders();
        return Stream.ofNullable(activity)
                .flatMap(seen -> seen.footprint().read().stream())
                .filter(file -> !file.matches(".*/(?:\\.git|node_modules|site-packages)/.*"))
                .map(Path::of)
                .filter(file -> folders.stream().anyMatch(file::startsWith)
                        && !code.files().contains(file))
                .limit(MAX_LISTS)
                .flatMap(file -> text(file).stream());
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
