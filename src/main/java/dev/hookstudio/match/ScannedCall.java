package dev.hookstudio.match;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.Wrapper;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An event as {@code if} rules see it. Its command is scanned once, however many rules ask. */
public final class ScannedCall {
    final HookEvent event;
    final Places places;
    private @Nullable ShellLine shell;
    private @Nullable List<String> forms;
    private @Nullable Function<ScannedCall, Match> lastRule;
    private @Nullable Match lastAnswer;

    public ScannedCall(HookEvent event, Places places) {
        this.event = event;
        this.places = places;
    }

    /** Handlers that follow each other often have the same rule, which is then asked once. */
    public Match answer(Function<ScannedCall, Match> rule) {
        if (lastAnswer == null || !rule.equals(lastRule)) {
            lastRule = rule;
            lastAnswer = rule.apply(this);
        }
        return lastAnswer;
    }

    ShellLine shell() {
        if (shell == null) {
            shell = ShellLine.read(event.command());
        }
        return shell;
    }

    /** Every text that a rule may match: with and without each wrapper, with and without quotes. */
    List<String> forms() {
        if (forms == null) {
            forms = new ArrayList<>();
            for (ShellCommand command : shell().commands()) {
                for (List<ShellWord> words : layers(command)) {
                    forms.add(ShellWord.texts(words));
                    if (words.stream().anyMatch(ShellWord::isQuoted)) {
                        forms.add(ShellWord.raws(words));
                    }
                }
            }
        }
        return forms;
    }

    /** Whether Claude Code gives up telling from the text what the command runs. */
    boolean isDynamic() {
        return shell().has(Construct.Feature.FOR)
                || shell().has(Construct.Feature.TOO_DEEP)
                || shell().commands().stream().map(ScannedCall::layers).anyMatch(ScannedCall::hasComputedProgram);
    }

    private static boolean hasComputedProgram(List<List<ShellWord>> layers) {
        return layers.get(layers.size() - 1).stream().limit(1).anyMatch(program -> !program.isLiteral());
    }

    private static List<List<ShellWord>> layers(ShellCommand command) {
        return ShellCommand.layers(command.words(), wrapper -> wrapper.is(Wrapper.Quality.IF_RULES));
    }
}
