package dev.hookstudio.cli.output;

import dev.hookstudio.bench.inspect.Exposure;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** Prints the options that would grant what the sandbox withheld. */
public final class GrantText {
    private static final int MAX_LISTED = 20;

    private GrantText() {}

    /** Prints nothing if nothing was withheld. */
    public static void print(Terminal terminal, Stream<Withheld> withheld, Places places) {
        List<Exposure> exposures = Exposure.of(withheld, places);
        if (!exposures.isEmpty()) {
            terminal.print("\nTo grant what the sandbox withheld, run again with:");
        }
        exposures.stream().limit(MAX_LISTED).forEach(exposure -> {
            terminal.print(2, option(exposure.wanted()));
            terminal.print(6, exposure.words());
        });
        if (exposures.size() > MAX_LISTED) {
            terminal.print(2, "… and " + (exposures.size() - MAX_LISTED) + " more (--format json has them all)");
        }
    }

    private static String option(Withheld wanted) {
        return switch (wanted.resource()) {
            case PATH -> "--allow-path " + Words.shellQuoted(wanted.name());
            case VARIABLE -> "--allow-env " + Words.shellQuoted(wanted.name());
            case ABILITY -> "--no-sandbox";
            case NETWORK -> "--allow-network";
        };
    }
}
