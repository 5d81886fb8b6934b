package dev.hookstudio.sandbox.watch;

import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.mounts.GitSettings;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.mounts.NpmSettings;
import dev.hookstudio.sandbox.process.ProcessActivity;
import dev.hookstudio.script.HandlerFacts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a handler needed one of the user's git or npm settings that it is not given. These programs read all
 * their settings on every start, so a trace cannot tell, and the handler's code is searched for the setting's name.
 */
final class MissedSettings {
    private static final Pattern READS_ALL = Pattern.compile("\\bconfig\\b.*(?:\\b(?:list|ls)\\b|-l\\b|--get-regexp)");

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
            if (!hidden.isEmpty() && namesAny(code, gitKeys())) {
                missed.addAll(hidden);
            }
        }
        Path npmrc = NpmSettings.file(places);
        if (starts(activity, Set.of("npm", "npx", "pnpm", "yarn"))
                && layout.hides(npmrc)
                && namesAny(code, NpmSettings.withheldKeys(places))) {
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

    private static boolean namesAny(HandlerFacts code, List<String> keys) {
        return keys.stream()
                .map(MissedSettings::mention)
                .anyMatch(mention -> code.scripts().stream()
                        .anyMatch(script -> mention.matcher(script.text()).find()
                                || READS_ALL.matcher(script.text()).find()));
    }

    /** An alias is used as a word after git, in a command line or a list of arguments. */
    private static Pattern mention(String key) {
        String used = key.startsWith("alias.") ? "|\\bgit[\\s\"',\\[]++" + Pattern.quote(key.substring(6)) : "";
        return Pattern.compile("(?i)(?:(?<![\\w-])" + Pattern.quote(key) + used + ")(?![\\w-])");
    }
}
