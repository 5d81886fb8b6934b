package dev.hookstudio.ui.bench;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import javafx.geometry.Side;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.Region;

/** One line on how the call fares in the other permission modes. A click offers to run it in one. */
final class ModesLink {
    private static final String CAVEAT = "From this run's hook answers. Choose a mode to run the hooks in it.";

    private ModesLink() {}

    static Hyperlink of(BenchViewModel.BenchRun run, Consumer<PermissionMode> runIn) {
        Hyperlink link = Ui.inlineLink(describe(run), () -> {});
        link.setWrapText(true);
        link.setMinHeight(Region.USE_PREF_SIZE);
        link.setOnAction(event -> {
            List<MenuItem> items = new ArrayList<>(List.of(Menus.item(CAVEAT, false, () -> {})));
            run.modes()
                    .forEach((mode, trace) -> items.add(
                            Menus.item(mode.id() + ": " + Words.brief(trace.verdict(), 90), () -> runIn.accept(mode))));
            Menus.popup(items).show(link, Side.BOTTOM, 0, 0);
        });
        link.setId("modes");
        return Ui.withTooltip(link, CAVEAT);
    }

    /** Such as "Denied in dontAsk; runs in bypassPermissions". */
    static String describe(BenchViewModel.BenchRun run) {
        Map<CallVerdict, String> others = new TreeMap<>();
        run.modes().forEach((mode, trace) -> others.merge(verdict(trace), mode.id(), (a, b) -> a + ", " + b));
        others.remove(verdict(run.trace()));
        return others.isEmpty()
                ? "The same in every mode"
                : Words.capital(others.entrySet().stream()
                        .map(other -> Words.id(other.getKey()) + " in " + other.getValue())
                        .collect(joining("; ")));
    }

    private static CallVerdict verdict(Trace trace) {
        return trace.ruling().orElseThrow().callVerdict();
    }
}
