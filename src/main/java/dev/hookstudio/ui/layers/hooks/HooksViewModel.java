package dev.hookstudio.ui.layers.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.draft.Parking;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.layers.parts.LayersFilter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the Layers screen shows, and every change that it can make. */
public final class HooksViewModel {
    /** A handler's card. {@code idle} says why the handler does not run, and is empty if it does. */
    public record MatrixCard(Handler handler, String idle, List<Finding> findings, Parking.@Nullable Parked parked) {}

    /** One event's handlers. */
    public record EventRow(String event, List<MatrixCard> cards) {}

    public final LayersFilter filter;
    public final InspectionViewModel inspection;

    private final Studio studio;
    private final Parking parking;

    public HooksViewModel(Studio studio, LayersFilter filter) {
        this.studio = studio;
        this.parking = new Parking(studio.places(), studio.services().home());
        this.filter = filter;
        this.inspection = new InspectionViewModel(studio);
    }

    List<MatrixCard> cards() {
        Snapshot now = studio.snapshot().get();
        var planner = new Planner(now.config().effective());
        List<MatrixCard> cards = new ArrayList<>(now.config().handlers().stream()
                .map(handler -> new MatrixCard(
                        handler, planner.whyNeverRuns(handler).orElse(""), now.findingsOn(handler), null))
                .toList());
        for (Parking.Parked parked : now.parked()) {
            Handler handler = parked.handler();
            int place = IntStream.range(0, cards.size())
                    .filter(i -> cards.get(i).handler().hasSamePosition(handler))
                    .findFirst()
                    .orElse(cards.size());
            cards.add(place, new MatrixCard(handler, String.valueOf(handler.inactive()), List.of(), parked));
        }
        return cards;
    }

    /** The selected handler as drafted, with its findings and status from the last snapshot. */
    Optional<MatrixCard> selectedCard() {
        return Optional.ofNullable(studio.selection().handler().get())
                .map(handler -> cards().stream()
                        .filter(this::isSelected)
                        .findFirst()
                        .map(card -> new MatrixCard(handler, card.idle(), card.findings(), card.parked()))
                        .orElse(new MatrixCard(handler, "", List.of(), null)));
    }

    public boolean isSelected(MatrixCard card) {
        Handler chosen = studio.selection().handler().get();
        return chosen != null
                && (card.parked() != null
                        ? chosen.equals(card.handler())
                        : chosen.hasSamePosition(card.handler())
                                && chosen.span().end() > 0);
    }

    public List<EventRow> rows() {
        Map<String, List<MatrixCard>> byEvent = new LinkedHashMap<>();
        Catalogue.names().forEach(event -> byEvent.put(event, new ArrayList<>()));
        for (MatrixCard card : cards()) {
            Handler handler = card.handler();
            String layer = handler.source().title();
            if (filter.matches(handler.event(), handler.matcher(), handler.target(), layer)) {
                byEvent.computeIfAbsent(handler.event(), event -> new ArrayList<>())
                        .add(card);
            }
        }
        return byEvent.entrySet().stream()
                .map(entry -> new EventRow(entry.getKey(), entry.getValue()))
                .filter(row -> !row.cards().isEmpty() || (filter.showUnused.get() && filter.matches(row.event())))
                .toList();
    }

    void duplicate(Handler handler) {
        studio.edit(step -> change(step, handler, document -> HookEdits.duplicate(document, handler.pointer())));
    }

    public void delete(Handler handler) {
        if (studio.edit(step -> change(step, handler, document -> HookEdits.remove(document, handler.pointer())))) {
            studio.selection().select(null);
        }
    }

    Optional<Pointer> stepped(Handler handler, int by) {
        return studio.config()
                .file(handler.source().file())
                .map(HookFile::document)
                .flatMap(document -> HookEdits.stepped(document, handler.pointer(), by));
    }

    public void reorder(Handler handler, int by) {
        Optional<Pointer> place = stepped(handler, by);
        if (place.isPresent()
                && studio.edit(
                        step -> change(step, handler, document -> HookEdits.step(document, handler.pointer(), by)))) {
            studio.selection().select(handler.source(), other -> other.pointer().equals(place.get()));
        }
    }

    /** Moves or copies a handler to the end of an event in any file. */
    void transfer(Handler handler, Source target, String event, boolean keep) {
        boolean done = studio.edit(step -> {
            change(step, handler, document -> keep ? document : HookEdits.remove(document, handler.pointer()));
            step.edit(target.file(), document -> HookEdits.add(document, event, handler.matcher(), handler.fields()));
        });
        if (done) {
            selectLast(target, event);
        }
    }

    void toggle(MatrixCard card) {
        Parking.Parked parked = card.parked();
        studio.editInBackground(
                step -> {
                    if (parked != null) {
                        parking.restore(step, parked);
                    } else {
                        change(step, card.handler(), document -> document);
                        parking.park(step, card.handler());
                    }
                },
                () -> studio.selection().select(null));
    }

    void setType(Handler handler, HandlerType type) {
        studio.edit(step -> change(step, handler, document -> HookEdits.setType(document, handler, type)));
    }

    /** Sets a switch in a settings file. A missing value takes it out. */
    public void setSwitch(Path file, Pointer pointer, JsonNode value) {
        studio.edit(step -> step.edit(
                file, document -> value.isMissingNode() ? document.remove(pointer) : document.set(pointer, value)));
    }

    /** Refuses the edit if the screen was out of date, and another handler is now at that position. */
    private static void change(Drafts.UndoStep step, Handler handler, UnaryOperator<Document> change) {
        step.edit(handler.source().file(), document -> {
            if (!document.valueAt(handler.pointer()).equals(handler.fields())) {
                throw new InputException("That handler has just changed, so nothing was done.");
            }
            return change.apply(document);
        });
    }

    private void selectLast(Source target, String event) {
        studio.selection().select(target, handler -> handler.event().equals(event));
    }
}
