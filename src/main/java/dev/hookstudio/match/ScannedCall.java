package dev.hookstudio.match;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.Wrapper;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An event as {@code if} rules see it. Its command is scanned once, however many rules ask. */
public final class ScannedCall {
    /**
     * @param forms every text that a rule may match: with and without each wrapper, with and without quotes
     * @param dynamic whether Claude Code gives up telling from the text what the command runs
     */
    record ScannedLine(Set<String> forms, boolean dynamic, boolean hasSubstitution) {}

    final HookEvent event;
    final Places places;
    private @Nullable ScannedLine line;

    public ScannedCall(HookEvent event, Places places) {
        this.event = event;
        this.places = places;
    }

    ScannedLine line() {
        if (line == null) {
            line = scan(ShellLine.read(event.command()));
        }
        return line;
    }

    private static ScannedLine scan(ShellLine shell) {
        Set<String> forms = new LinkedHashSet<>();
        boolean dynamic = shell.has(Construct.Feature.FOR) || shell.has(Construct.Feature.TOO_DEEP);
        for (ShellCommand command : shell.commands()) {
            List<List<ShellWord>> layers =
                    ShellCommand.layers(command.words(), wrapper -> wrapper.is(Wrapper.Quality.IF_RULES));
            for (List<ShellWord> words : layers) {
                forms.add(ShellWord.texts(words));
                forms.add(ShellWord.raws(words));
            }
            List<ShellWord> started = layers.get(layers.size() - 1);
            dynamic |= !started.isEmpty() && !started.get(0).isLiteral();
        }
        return new ScannedLine(forms, dynamic, shell.has(Construct.Feature.SUBSTITUTION));
    }
}
