package dev.hookstudio.ui.bench;

import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Menus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.MenuItem;

/** What can be done to one row of the table. */
record CaseActions(Context context, CaseEdits edits, Consumer<Path> added) {
    List<MenuItem> on(CaseRow row) {
        List<MenuItem> items = new ArrayList<>();
        row.saved().ifPresent(saved -> {
            if (saved.trial().event().name().equals("PreToolUse")) {
                Consumer<String> want = outcome -> edits.change(saved.expecting(Expectation.outcome(outcome)));
                Stream<String> outcomes = Stream.of("denied", Expectation.PASSES, "asks", "runs");
                items.add(Menus.submenu("Want", Menus.items(outcomes, outcome -> outcome, want)));
            }
            Optional<Trace> certain = row.freshTrace().filter(trace -> !trace.incomplete());
            items.add(Menus.item(
                    "Expect what happens now",
                    certain.isPresent(),
                    () -> edits.change(saved.expecting(Expectation.of(certain.orElseThrow())))));
            items.add(Menus.item("Edit the call…", isOneLine(saved.trial().event()), () -> editCall(saved)));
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

    void editCall(SavedCase saved) {
        HookEvent event = saved.trial().event();
        if (isOneLine(event)) {
            String help = "To change more of it, use the Input tab and Save as case.";
            Consumer<String> apply = subject ->
                    edits.changeCall(saved, event.withSubject(subject).orElseThrow());
            context.dialogs().ask("Edit the call", help, event.subject(), "Change", apply);
        }
    }

    /** A text field would drop the line breaks. */
    private static boolean isOneLine(HookEvent event) {
        return event.withSubject("").isPresent() && !event.subject().contains("\n");
    }
}
