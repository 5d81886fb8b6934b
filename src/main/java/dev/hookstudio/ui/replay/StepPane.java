package dev.hookstudio.ui.replay;

import atlantafx.base.theme.Styles;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.Difference;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.trace.TracePane;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The selected event: its trace, the older one, its input and what the recording says of it. */
final class StepPane extends VBox {
    private enum StepPage {
        RECORDED,
        TODAY,
        BEFORE,
        INPUT
    }

    private final Context context;
    private final ObjectProperty<StepPage> page = new SimpleObjectProperty<>(StepPage.TODAY);
    private final Map<StepPage, Node> tabs = new EnumMap<>(StepPage.class);
    private final TracePane trace;
    private final TextViewer json = new TextViewer("Recorded JSON");
    private final Label title = Ui.label("", "strong");
    private final RecordedPane recorded;
    private final EventActions actions;
    private final ReplayViewModel model;
    private final BorderPane frame = new BorderPane();
    private final Node nothing = Layouts.empty(
            "No event selected",
            "Select a row to see what became of it, and why. F8 goes to the next change or decision.");
    private @Nullable ReplayStep step;

    StepPane(Context context, ReplayViewModel model, BrowseViewModel browse) {
        this.context = context;
        this.model = model;
        this.trace = new TracePane(context, model::runInSandbox);
        this.recorded = new RecordedPane(context);
        this.actions = new EventActions(context, this::openSource);
        HBox pages = new HBox();
        for (StepPage option : StepPage.values()) {
            Button tab = Ui.button(Ui.title(option), () -> page.set(option), Styles.SMALL);
            Listeners.watch(page, now -> {
                tab.getStyleClass().removeAll(Styles.ACCENT, Styles.FLAT);
                Ui.styled(tab, now == option ? Styles.ACCENT : Styles.FLAT);
            });
            tabs.put(option, tab);
            pages.getChildren().add(tab);
        }
        frame.setTop(Layouts.bar(title, Layouts.spacer(), Layouts.keepWidth(pages)));
        frame.setBottom(actions);
        frame.setMinSize(0, 0);
        getChildren().addAll(Layouts.grow(nothing), Layouts.grow(frame));
        setMinSize(0, 0);
        page.subscribe((old, now) -> render());
        Listeners.watch(model.results, results -> page.set(model.showsRecorded() ? StepPage.RECORDED : StepPage.TODAY));
        Listeners.watch(browse.step, this::show);
    }

    private void show(@Nullable ReplayStep shown) {
        step = shown;
        if (shown != null && !has(shown, page.get())) {
            page.set(StepPage.TODAY);
        } else {
            render();
        }
    }

    /** F4. */
    boolean openSource() {
        if (step != null && page.get() == StepPage.RECORDED) {
            if (!recorded.openSource()) {
                context.studio().tell("No hook or rule of this project gets this event.");
            }
        } else if (step != null
                && step.change() == Change.NO_LONGER_BLOCKED
                && step.older() == null
                && !trace.isPicked()) {
            context.studio()
                    .tell("The recording does not say which handler blocked this. Compare with a git ref to find it.");
        } else if (step != null && !trace.openSource()) {
            context.studio().tell("No layer has a " + step.event().name() + " handler.");
        }
        return step != null;
    }

    private static boolean has(ReplayStep step, StepPage page) {
        return page != StepPage.BEFORE || step.older() != null;
    }

    private void render() {
        ReplayStep shown = step;
        Layouts.show(nothing, shown == null);
        Layouts.show(frame, shown != null);
        if (shown == null) {
            return;
        }
        tabs.forEach((option, tab) -> Layouts.show(tab, has(shown, option)));
        actions.show(shown);
        RecordedEvent entry = shown.entry();
        title.setText("#" + shown.number() + " " + shown.event().title());
        title.setTooltip(new Tooltip(entry.file() + ":" + entry.line() + "\n" + entry.time()));
        frame.setCenter(body(shown));
        boolean before = page.get() == StepPage.BEFORE;
        Trace one = before ? shown.before().orElseThrow() : shown.trace();
        Optional<Handler> former = new Comparison(shown).formerDecider();
        boolean changed = shown.change().isSure() || shown.change().isInformational();
        trace.setNotice(changed ? new Node[] {change(shown, former)} : new Node[0]);
        // Where a block came or went, the other text is only its reason, which the trace gives.
        boolean flipped = shown.change() == Change.NEWLY_BLOCKED || shown.change() == Change.NO_LONGER_BLOCKED;
        var differences = new VBox(shown.differences().stream()
                .filter(any -> !flipped)
                .map(StepPane::difference)
                .toArray(Node[]::new));
        trace.show(one, before ? null : former.orElse(null), differences, notes(shown, one));
    }

    private static Node difference(Difference whole) {
        Difference one = whole.excerpt(160);
        Label title = Ui.label(one.part().title(), "strong");
        Label before = Ui.note("Before: " + one.before());
        return Ui.styled(new VBox(2, title, before, Ui.text("Now: " + one.after())), "notes");
    }

    private Node change(ReplayStep shown, Optional<Handler> former) {
        Tone tone = shown.change().isInformational() ? Tone.NONE : RowFormats.tone(StepRow.of(shown));
        String detail = shown.change() == Change.REWORDED
                ? "not counted as a change"
                : StepRow.of(shown).result();
        Label label = tone.label(Words.capital(shown.change().title()) + " (" + detail + ")");
        HBox banner = tone.banner(Layouts.keepWidth(Ui.styled(label, "strong")));
        former.ifPresent(handler -> banner.getChildren()
                .addAll(
                        Layouts.spacer(),
                        Ui.link("was " + handler.shortName() + " (F4)", () -> trace.openEntry(handler))));
        return Ui.styled(banner, "change");
    }

    private Node body(ReplayStep shown) {
        return switch (page.get()) {
            case TODAY, BEFORE -> trace;
            case INPUT -> {
                List<String> guessed = shown.entry().reconstructed();
                json.show(Json.pretty(shown.event().input()), Language.JSON);
                String note = "Reconstructed, since the recording does not hold them: " + String.join(", ", guessed);
                yield guessed.isEmpty() ? json : new VBox(Tone.UNKNOWN.banner(Ui.text(note)), Layouts.grow(json));
            }
            case RECORDED -> {
                recorded.show(shown.entry());
                yield recorded;
            }
        };
    }

    private Node notes(ReplayStep shown, Trace one) {
        VBox notes = Ui.styled(new VBox(2), "notes");
        Consumer<String> note = text -> notes.getChildren().add(Ui.note(Words.printable(text)));

        if (model.matchesOnly() && one.firesAny()) {
            note.accept("Nothing was run. Run in the sandbox to see what the handlers answer.");
        }
        if (shown.prevented()) {
            note.accept("This would not have happened, after an earlier block.");
        }
        if (!shown.prompt().isEmpty()) {
            note.accept(
                    shown.isRecorded()
                            ? "Turn " + shown.turn() + ": " + shown.prompt()
                            : "This is " + shown.prompt() + ".");
        }
        shown.delivered()
                .forEach(text -> note.accept("From a background handler, Claude now sees: " + Words.brief(text, 300)));
        if (shown.reused() > 0) {
            note.accept("Reused from the last replay: " + Words.count(shown.reused(), "result") + ".");
        }
        return notes;
    }
}
