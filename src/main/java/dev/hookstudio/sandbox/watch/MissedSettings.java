package dev.hookstudio.sandbox.watch;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.mounts.GitSettings;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.mounts.NpmSettings;
import dev.hookstudio.sandbox.process.ProcessActivity;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.ScriptFacts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a handler needed one of the user's git or npm settings that it is not given. These programs read all
 * their settings on every start, so a trace cannot tell, and the handler's code is searched for the setting's name.
 */
final class MissedSettings {
    /** What stands between the words of a command line, or of a list of arguments. */
    private static final String THEN = "[\\s\"',\\[]++";

    private static final Pattern READS_ALL = Pattern.compile(
            "\\bconfig(?:" + THEN + "--[\\w=-]++)*" + THEN + "(?:list|ls|-l|--list|--get-regexp|--get-urlmatch)\\b");

    private final Places places;
    private @Nullable List<String> gitKeys;

    MissedSettings(Places places) {
        this.places = places;
    }

    /** The settings files to grant. */
    List<Path> of(HandlerFacts code, ProcessActivity activity, Layout layout) throws IOException, InterruptedException {
        List<Path> missed = new ArrayList<>();
        if (starts(activity, Set.of("git"))) {
            List<Path> hidden =
                    GitSettings.files(places).stream().filter(layout::hides).toList();
            if (!hidden.isEmpty() && namesAny(code, gitKeys().stream().map(MissedSettings::useInGit))) {
                missed.addAll(hidden);
            }
        }
        Path npmrc = NpmSettings.file(places);
        if (starts(activity, Set.of("npm", "npx", "pnpm", "yarn"))
                && layout.hides(npmrc)
                && namesAny(code, NpmSettings.withheldKeys(places).stream().map(MissedSettings::useInNpm))) {
            missed.add(npmrc);
        }
        return missed;
    }

    private synchronized List<String> gitKeys() throws IOException, InterruptedException {
        if (gitKeys == null) {
            gitKeys = GitSettings.withheldKeys(places);
        }
        return gitKeys;
    }

    private static boolean starts(ProcessActivity activity, Set<String> programs) {
        return activity.accesses().stream()
                .anyMatch(access -> access.use() == ProcessActivity.Use.START
                        && access.succeeded()
                        && programs.contains(String.valueOf(access.path().getFileName())));
    }

    private static boolean namesAny(HandlerFacts code, Stream<String> uses) {
        String text =
                code.scripts().stream().map(ScriptFacts::withoutCommentLines).collect(joining("\n"));
        return uses.anyMatch(use -> READS_ALL.matcher(text).find()
                || Pattern.compile("(?i)(?<![\\w-])(?:" + use + ")(?![\\w-])")
                        .matcher(text)
                        .find());
    }

    /** An alias is used as a word after git. */
    private static String useInGit(String key) {
        return Pattern.quote(key) + (key.startsWith("alias.") ? "|git" + THEN + Pattern.quote(key.substring(6)) : "");
    }

    /** Keys such as cache and prefix are everyday words, so they count only where npm is asked for them. */
    private static String useInNpm(String key) {
        return "(?:(?:get|npm)" + THEN + "(?:\\S*:)?|npm_config_)" + Pattern.quote(key);
    }
}
