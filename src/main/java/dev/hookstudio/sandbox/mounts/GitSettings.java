package dev.hookstudio.sandbox.mounts;

import static java.util.stream.Collectors.toSet;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.Processes;
import dev.hookstudio.system.SearchPath;
import dev.hookstudio.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Gives handlers the harmless part of the user's git settings; without a name and address a hook could not commit.
 * The real files can hold tokens, so they stay hidden.
 */
public final class GitSettings {
    private static final Set<String> KEYS =
            Resources.rows(GitSettings.class, "git-settings.txt").collect(toSet());
    private static final List<String> FILES = List.of(".gitconfig", ".config/git/config");
    private static final Pattern GLOBAL =
            Pattern.compile("(?<![^\\x00])global\\x00([^\\n\\x00]+)(?:\\n([^\\x00]*))?\\x00");
    /** The keys that name a list of patterns, each with the file that git reads without it. */
    private static final Map<String, String> PATTERN_FILES =
            Map.of("core.excludesfile", "~/.config/git/ignore", "core.attributesfile", "~/.config/git/attributes");

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private record GitSetting(String key, String value) {
        /** A switch holds no secret, unless its key does: the middle of a key with three parts can be a URL. */
        boolean isHarmless() {
            return KEYS.contains(key)
                    || (key.matches("[^.]+\\.[^.]+") && value.matches("(?i)true|false|yes|no|on|off|auto|\\d{1,3}"));
        }

        String text() {
            String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
            return "[" + key.replace(".", "]\n") + " = \"" + escaped + "\"";
        }
    }

    private GitSettings() {}

    /**
     * Makes the user's ignore and attributes files readable, and writes the substitute settings file. Returns its path
     * in the sandbox, or nothing if the user has no settings or has granted the real ones.
     */
    public static Optional<Path> provide(Layout layout) throws IOException, InterruptedException {
        Path home = layout.places().home();
        List<Path> files = files(layout.places());
        List<GitSetting> settings = files.isEmpty()
                ? List.of()
                : read(layout.places()).stream().filter(GitSetting::isHarmless).toList();
        Map<String, String> patterns = new HashMap<>(PATTERN_FILES);
        settings.forEach(setting -> patterns.replace(setting.key(), setting.value()));
        layout.showIfSafe(patterns.values().stream()
                .map(name -> name.startsWith("~/") ? home.resolve(name.substring(2)) : Path.of(name))
                .filter(file -> file.isAbsolute() && Files.isRegularFile(file)));
        if (files.isEmpty() || !files.stream().allMatch(layout::hides)) {
            return Optional.empty();
        }
        Path seen = HandlerRunner.Stage.EXTRAS.resolve("gitconfig");
        Files.write(
                layout.mirrorOf(seen).orElseThrow().cleared(seen),
                settings.stream().map(GitSetting::text).toList());
        return Optional.of(seen);
    }

    /** The user's settings files that exist. */
    public static List<Path> files(Places places) {
        return FILES.stream().map(places.home()::resolve).filter(Files::exists).toList();
    }

    /** The names of the user's settings that handlers do not get. */
    public static List<String> withheldKeys(Places places) throws IOException, InterruptedException {
        return read(places).stream()
                .filter(setting -> !setting.isHarmless())
                .map(GitSetting::key)
                .toList();
    }

    /** Git itself reads them, since which files they include can depend on the project. Empty without git. */
    private static List<GitSetting> read(Places places) throws IOException, InterruptedException {
        var stdout = new CapturedOutput();
        String project = places.project().toString();
        List<String> argv = List.of("/usr/bin/env", "git", "-C", project, "config", "--list", "--show-scope", "-z");
        Map<String, String> variables = Map.of(
                "HOME", places.home().toString(), "PATH", SearchPath.current().value());
        Processes.run(new Launch(argv, Path.of("/"), variables, "", TIMEOUT), stdout, new CapturedOutput());
        return GLOBAL.matcher(stdout.text())
                .results()
                .map(found -> new GitSetting(found.group(1), Objects.requireNonNullElse(found.group(2), "true")))
                .toList();
    }
}
