package dev.hookstudio.ui.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.Difference;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.trace.RecordedTrial;
import dev.hookstudio.ui.common.trace.TracePane;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The selected event: its trace, the older one, its input and what the recording says of it. */
final class StepPane extends VBox {
    private enum StepPage {
        WHY,
        BEFORE,
        INPUT,
        RECORDED
    }

    private final Context context;
    private final ObjectProperty<StepPage> page = new SimpleObjectProperty<>(StepPage.WHY);
    private final Map<StepPage, Node> tabs = new EnumMap<>(StepPage.class);
    private final TracePane trace;
    private final TextViewer json = new TextViewer("Recorded JSON");
    private final Label title = Ui.label("", "strong");
    private final Label place = Ui.muted("");
    private final Button save = Ui.button("Save as case", this::offerCase);
    private final BorderPane frame = new BorderPane();
    private final Node nothing =
            Ui.empty("No event selected", "Select a row to see which handlers it chooses, and why.");
    private @Nullable ReplayStep step;
    private boolean matchOnly;

    StepPane(Context context, Runnable runAgain) {
        this.context = context;
        this.trace = new TracePane(context, runAgain);
        HBox pages = new HBox();
        for (StepPage option : StepPage.values()) {
            Button tab = Ui.button(Ui.title(option), () -> page.set(option), Styles.SMALL);
            Ui.watch(page, now -> {
                tab.getStyleClass().removeAll(Styles.ACCENT, Styles.FLAT);
                Ui.styled(tab, now == option ? Styles.ACCENT : Styles.FLAT);
            });
            tabs.put(option, tab);
            pages.getChildren().add(tab);
        }
        Button bench = Ui.button(
                "Open in Bench", () -> context.navigator().openInBench(RecordedTrial.of(requireNonNull(step))));
        frame.setTop(Ui.bar(title, Ui.spacer(), Ui.keepWidth(pages)));
        frame.setBottom(Ui.styled(Ui.row(place, Ui.spacer(), bench, save), "footer"));
        frame.setMinSize(0, 0);
        getChildren().addAll(Ui.grow(nothing), Ui.grow(frame));
        setMinSize(0, 0);
        page.subscribe((old, now) -> render());
        render();
    }

    void show(@Nullable ReplayStep shown, boolean nothingRan) {
        step = shown;
        matchOnly = nothingRan;
        if (shown != null && !has(shown, page.get())) {
            page.set(StepPage.WHY);
        } else {
            render();
        }
    }

    /** F4. */
    boolean openSource() {
        if (step != null && step.change() == Change.NO_LONGER_BLOCKED && step.older() == null && !trace.isPicked()) {
            context.studio()
                    .tell("The recording does not say which handler blocked this. Compare with a git ref to find it.");
        } else if (step != null && !trace.openSource()) {
            context.studio().tell("No layer has a " + step.event().name() + " handler.");
        }
        return step != null;
    }

    private static boolean has(ReplayStep step, StepPage page) {
        return (page != StepPage.BEFORE || step.older() != null)
                && (page != StepPage.RECORDED || step.entry().recorded() != null);
    }

    private void render() {
        ReplayStep shown = step;
        Ui.show(nothing, shown == null);
        Ui.show(frame, shown != null);
        if (shown == null) {
            return;
        }
        tabs.forEach((option, tab) -> Ui.show(tab, has(shown, option)));
        save.setDisable(shown.trace().incomplete());
        RecordedEvent entry = shown.entry();
        title.setText("#" + shown.number() + " " + shown.event().title());
        place.setText(entry.file().getFileName() + ":" + entry.line());
        place.setTooltip(new Tooltip(entry.file() + ":" + entry.line() + "\n" + entry.time()));
        frame.setCenter(body(shown));
        boolean before = page.get() == StepPage.BEFORE;
        Trace one = before ? shown.before().orElseThrow() : shown.trace();
        Optional<Handler> former = new Comparison(shown).formerDecider();
        Stream<Node> banner = shown.change().isSure() || shown.change().isInformational()
                ? Stream.of(change(shown, former))
                : Stream.empty();
        trace.setNotice(Stream.concat(banner, shown.differences().stream().map(StepPane::difference))
                .toArray(Node[]::new));
        trace.show(one, before ? null : former.orElse(null), notes(shown, one));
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
                : StepRow.of(shown).result(">");
        Label label = tone.label(Words.capital(shown.change().title()) + " (" + detail + ")");
        HBox banner = tone.banner(Ui.keepWidth(Ui.styled(label, "strong")));
        former.ifPresent(handler -> banner.getChildren()
                .addAll(Ui.spacer(), Ui.link("was " + handler.name() + " (F4)", () -> trace.openEntry(handler))));
        return Ui.styled(banner, "change");
    }

    private Node body(ReplayStep shown) {
        return switch (page.get()) {
            case WHY, BEFORE -> trace;
            case INPUT -> {
                List<String> guessed = shown.entry().reconstructed();
                json.show(Json.pretty(shown.event().input()), Language.JSON);
                String note = "Reconstructed, since the recording does not hold them: " + String.join(", ", guessed);
                yield guessed.isEmpty() ? json : new VBox(Tone.UNKNOWN.banner(Ui.text(note)), Ui.grow(json));
            }
            case RECORDED -> {
                RecordedOutcome recorded = requireNonNull(shown.entry().recorded());
                json.show(recorded.answers().stream().map(Json::pretty).collect(joining("\n")), Language.JSON)
                        .whenEmpty("The transcript keeps no handler's output for this event.");
                yield new VBox(RecordedBanner.of(recorded, shown.event()), Ui.grow(json));
            }
        };
    }

    private Node notes(ReplayStep shown, Trace one) {
        VBox notes = Ui.styled(new VBox(2), "notes");
        Consumer<String> note = text -> notes.getChildren().add(Ui.note(Words.printable(text)));

        if (matchOnly && one.firesAny()) {
            note.accept("Nothing was run. Run in the sandbox to see what the handlers answer.");
        }
        if (shown.prevented()) {
            note.accept("This would not have happened, after an earlier block.");
        }
        if (!shown.prompt().isEmpty()) {
            note.accept("Turn " + shown.turn() + ": " + shown.prompt());
        }
        shown.delivered()
                .forEach(text -> note.accept("From a background handler, Claude now sees: " + Words.brief(text, 300)));
        if (shown.reused() > 0) {
            note.accept("Reused from the last replay: " + Words.count(shown.reused(), "result") + ".");
        }
        List<HandlerRun> ran =
                one.allRuns().stream().filter(run -> run.reply() != null).toList();
        long longest = ran.stream().mapToLong(HandlerRun::millis).reduce(1, Math::max);
        GridPane waterfall = Ui.form();
        for (HandlerRun run : ran) {
            String time = run.millis() + " ms" + (run.handler().isAsync() ? ", in the background" : "");
            HBox bar = RowFormats.bar((double) run.millis() / longest, 140, Tone.of(run), time);
            Ui.addRow(waterfall, run.handler().name(), bar);
        }
        notes.getChildren().add(waterfall);
        return notes;
    }

    private void offerCase() {
        ReplayStep shown = requireNonNull(step);
        List<MenuItem> choices = Menus.items(
                new Comparison(shown).choices().stream(),
                Comparison.ExpectedResult::title,
                result ->
                        context.navigator().saveAsCase(RecordedTrial.of(shown), RecordedTrial.masked(result.trace())));
        if (choices.size() == 1) {
            choices.get(0).fire();
        } else {
            Menus.popup(choices).show(save, Side.TOP, 0, 0);
        }
    }
}
