package dev.hookstudio.ui.layers.hooks;

import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.dispatch.MoveCheck;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.TargetFiles;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.layers.parts.LayerColumn;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** What can be done with a handler, from its card's menu, from its form and by dragging. */
public record HandlerActions(Context context, HooksViewModel model) {
    public List<MenuItem> menu(HooksViewModel.MatrixCard card) {
        Handler handler = card.handler();
        MenuItem inspect = new InspectionDialog(context, model.inspection).item(handler);
        if (card.parked() != null) {
            return List.of(Menus.item("Switch on", () -> model.toggle(card)), inspect);
        }
        return List.of(
                Menus.item("Open source", () -> context.navigator().openSource(handler)),
                inspect,
                Menus.item("Duplicate", () -> model.duplicate(handler)),
                Menus.item("Move up", model.stepped(handler, -1).isPresent(), () -> model.reorder(handler, -1)),
                Menus.item("Move down", model.stepped(handler, 1).isPresent(), () -> model.reorder(handler, 1)),
                Menus.submenu("Copy to", destinations(handler, true)),
                Menus.submenu("Move to layer", destinations(handler, false)),
                Menus.submenu("Move to event", events(handler)),
                new SeparatorMenuItem(),
                Menus.item("Switch off", HookEdits.isGrouped(handler.pointer()), () -> model.toggle(card)),
                Menus.item("Delete", () -> model.delete(handler)));
    }

    List<MenuItem> destinations(Handler handler, boolean keep) {
        Predicate<Source> elsewhere = source -> !source.equals(handler.source());
        return TargetFiles.menu(
                context.studio(), elsewhere, target -> transfer(handler, target, handler.event(), keep));
    }

    private List<MenuItem> events(Handler handler) {
        return Menus.grouped(
                Catalogue.events().stream()
                        .filter(spec ->
                                spec.takes(handler.type()) && !spec.name().equals(handler.event())),
                spec -> Words.capital(spec.group()),
                spec -> Menus.item(spec.name(), () -> transfer(handler, handler.source(), spec.name(), false)));
    }

    /** A card was dropped on a cell. */
    public void drop(Handler handler, LayerColumn column, String event, boolean keep) {
        List<Source> targets = LayerColumn.of(handler.source()) == column && !event.equals(handler.event())
                ? List.of(handler.source())
                : column.targets(context.studio());
        if (targets.isEmpty()) {
            context.studio().tell(column.title() + " has no file that can take a handler.");
        } else if (targets.size() == 1) {
            transfer(handler, targets.get(0), event, keep);
        } else {
            ComboBox<Source> choice =
                    Choices.choice("Target file", targets, file -> TargetFiles.title(file, context.places()));
            context.dialog("Into which file?", 560)
                    .add(choice)
                    .accept(keep ? "Copy" : "Move", () -> transfer(handler, choice.getValue(), event, keep))
                    .show();
        }
    }

    private void transfer(Handler handler, Source target, String event, boolean keep) {
        List<Path> scripts = context.studio().snapshot().get().factsOf(handler).called();
        List<String> warnings = target.equals(handler.source())
                ? List.of()
                : MoveCheck.warnings(handler, scripts, target, context.places());
        String verb = keep ? "Copy" : "Move";
        if (warnings.isEmpty()) {
            model.transfer(handler, target, event, keep);
        } else {
            context.dialog(verb + " " + handler.name() + " to " + target.title() + "?", 480)
                    .text(String.join("\n", warnings))
                    .accept(verb + " anyway", () -> model.transfer(handler, target, event, keep))
                    .show();
        }
    }
}
