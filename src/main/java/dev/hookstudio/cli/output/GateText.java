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
        if (gate.open().stream().anyMatch(GateItem::isUntested)) {
            terminal.print("\nThe evidence is the events in .hook-studio. Save a case in the window's Bench, or add"
                    + " those of your sessions with: hook-studio corpus");
        }
        if (!gate.passes()) {
            terminal.print("\nIf it is meant, run this with the same --against, and commit the file that it writes:");
            terminal.print(2, "hook-studio accept --against BASE --reason 'Why it is meant'");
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
