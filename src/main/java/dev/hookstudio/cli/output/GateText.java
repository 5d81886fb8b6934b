package dev.hookstudio.cli.output;

import dev.hookstudio.replay.gate.GateItem;
import dev.hookstudio.replay.gate.GateResult;
import java.util.List;

/** Prints what a comparison makes of each difference. */
public final class GateText {
    private GateText() {}

    static void print(Terminal terminal, GateResult gate) {
        print(terminal, gate.items());
        if (!gate.ignoredNote().isEmpty()) {
            terminal.print("\n" + gate.ignoredNote());
        }
        if (!gate.passes()) {
            terminal.print("\nIf it is meant: hook-studio accept --reason TEXT, with the same --against");
        }
    }

    public static void print(Terminal terminal, List<GateItem> items) {
        for (GateItem item : items) {
            terminal.print("\n" + item.standing() + ": " + item.title());
            terminal.print(2, item.explanation());
            if (!item.judgement().said().isEmpty()) {
                terminal.print(2, "It said: " + item.judgement().said());
            }
            item.accepted().ifPresent(reason -> terminal.print(2, "Accepted, because: " + reason));
        }
    }
}
