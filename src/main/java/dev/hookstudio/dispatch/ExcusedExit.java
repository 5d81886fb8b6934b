package dev.hookstudio.dispatch;

import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.EventSpec.Trait;
import dev.hookstudio.model.Handler;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Python exits 2 when its script is missing. Where that would hold Claude for ever, Claude Code guesses from the output
 * that it has happened, and so also lets go of a gate whose tests fail on a missing file.
 */
final class ExcusedExit {
    private static final Pattern COMPLAINT = Pattern.compile("no such file|can't open", Pattern.CASE_INSENSITIVE);

    private ExcusedExit() {}

    /** Why an exit 2 is an error and no block, if it is. */
    static Optional<String> guessedFrom(Handler handler, EventSpec spec, Stdout stdout, String stderr) {
        boolean guesses = spec.has(Trait.EXCUSES_MISSING_SCRIPT)
                || (spec.has(Trait.EXCUSES_MISSING_PLUGIN_SCRIPT)
                        && handler.source().plugin() != null);
        return !guesses || stdout.shape() != Stdout.Shape.EMPTY
                ? Optional.empty()
                : COMPLAINT
                        .matcher(stderr)
                        .results()
                        .findFirst()
                        .map(words -> "Exit 2 is no block here: stdout is empty and stderr says \"" + words.group()
                                + "\", which Claude Code takes for a missing script. Print something on stdout too");
    }
}
