package dev.hookstudio.ui.bench;

import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Menus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.MenuItem;

/** What can be done to one case. */
record CaseActions(Context context, CaseEdits edits, Consumer<Path> added) {
    List<MenuItem> on(CaseRow row) {
        List<MenuItem> items = new ArrayList<>();
        row.saved().ifPresent(saved -> {
            if (saved.trial().event().name().equals("PreToolUse")) {
                Consumer<String> expect = outcome -> edits.change(saved.expecting(Expectation.outcome(outcome)));
                Stream<String> outcomes = Stream.of("denied", Expectation.PASSES, "asks", "runs");
                items.add(Menus.submenu("Expect", Menus.items(outcomes, Expectation::word, expect)));
            }
            Optional<Trace> certain = row.freshTrace().filter(trace -> !trace.incomplete());
            items.add(Menus.item(
                    "Expect what happens now",
                    certain.isPresent(),
                    () -> edits.change(saved.expecting(Expectation.of(certain.orElseThrow())))));
            items.add(Menus.item("Rename…", () -> rename(saved)));
            items.add(Menus.item("Duplicate", () -> edits.duplicate(saved, added)));
        });
        items.add(Menus.item("Delete", () -> edits.delete(row.file())));
        items.add(Menus.item("Open its file", () -> context.navigator().openSource(row.file(), 1)));
        return items;
    }

    void rename(SavedCase saved) {
        String help = "Say what must hold. CI prints this name.";
        Consumer<String> apply = name -> edits.change(saved.named(name));
        context.dialogs().ask("Rename the case", help, saved.name(), "Rename", apply);
    }
}
