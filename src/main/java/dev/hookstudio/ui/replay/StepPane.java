package dev.hookstudio.ui.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.Answers;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Entry;
import dev.hookstudio.replay.Step;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.Language;
import dev.hookstudio.ui.common.Tone;
import dev.hookstudio.ui.common.TracePane;
import dev.hookstudio.ui.common.Ui;
import dev.hookstudio.ui.common.Viewer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The selected event: its trace, the older one, its input and what the recording says of it. */
final class StepPane extends VBox {
    private enum Page {
        WHY,
        BEFORE,
        INPUT,
        RECORDED
    }

    private final Context context;
    private final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.WHY);
    private final TracePane trace;
    private final Viewer json = new Viewer("Recorded JSON");
    private @Nullable Step step;
    private boolean matchOnly;

    StepPane(Context context) {
        this.context = context;
        this.trace = new TracePane(context);
        setMinSize(0, 0);
        page.addListener((observable, old, now) -> render());
        render();
    }

    void show(@Nullable Step shown, boolean nothingRan) {
        step = shown;
        matchOnly = nothingRan;
        if (shown != null && !pages(shown).contains(page.get())) {
            page.set(Page.WHY);
        } else {
            render();
        }
    }

    private static List<Page> pages(Step step) {
        return Stream.of(Page.values())
                .filter(page -> (page != Page.BEFORE || step.older() != null)
                        && (page != Page.RECORDED || step.entry().outcome() != null))
                .toList();
    }

    private void render() {
        Step shown = step;
        if (shown == null) {
            getChildren()
                    .setAll(Ui.grow(
                            Ui.empty("No event selected", "Select a row to see which handlers it chooses, and why.")));
            return;
        }
        HBox tabs = Ui.row();
        for (Page option : pages(shown)) {
            String title = Words.capital(Words.id(option));
            tabs.getChildren()
                    .add(Ui.button(
                            title,
                            () -> page.set(option),
                            option == page.get() ? Styles.ACCENT : Styles.FLAT,
                            Styles.SMALL));
        }
        tabs.setSpacing(0);
        Button save = Ui.button("Save as case", () -> saveAsCase(shown));
        save.setDisable(shown.trace().incomplete());
        Entry entry = shown.entry();
        Label place = Ui.label(entry.file().getFileName() + ":" + entry.line(), "muted");
        place.setTooltip(new Tooltip(entry.file() + ":" + entry.line() + "\n" + entry.time()));
        getChildren()
                .setAll(
                        Ui.bar(
                                Ui.label(
                                        "#" + shown.number() + " "
                                                + shown.event().title(),
                                        "strong"),
                                Ui.spacer(),
                                Ui.whole(tabs)),
                        Ui.grow(body(shown)),
                        Ui.styled(
                                Ui.row(
                                        place,
                                        Ui.spacer(),
                                        Ui.button(
                                                "Open in Bench",
                                                () -> context.navigator().openInBench(trial(shown))),
                                        save),
                                "footer"));
    }

    private Node body(Step shown) {
        return switch (page.get()) {
            case WHY, BEFORE -> {
                Trace one =
                        page.get() == Page.WHY ? shown.trace() : shown.before().orElseThrow();
                trace.show(one, notes(shown, one));
                yield trace;
            }
            case INPUT -> {
                List<String> guessed = shown.entry().reconstructed();
                json.show(Json.pretty(shown.event().input()), Language.JSON);
                yield guessed.isEmpty()
                        ? json
                        : new VBox(
                                Tone.UNKNOWN.banner(Ui.text("Reconstructed, since the recording does not hold them: "
                                        + String.join(", ", guessed))),
                                Ui.grow(json));
            }
            case RECORDED -> {
                Entry.Outcome outcome = requireNonNull(shown.entry().outcome());
                json.show(outcome.answers().stream().map(Json::pretty).collect(joining("\n")), Language.JSON)
                        .whenEmpty("The transcript keeps no handler's output for this event.");
                yield new VBox(
                        (outcome.blocked() ? Tone.BLOCK : Tone.NONE)
                                .banner(Ui.text(
                                        outcome.blocked()
                                                ? "At the time, a hook blocked this."
                                                : "At the time, no hook blocked this.")),
                        Ui.grow(json));
            }
        };
    }

    private Node notes(Step shown, Trace one) {
        VBox notes = Ui.styled(new VBox(2), "notes");
        Consumer<String> note = text -> notes.getChildren().add(Ui.text(Words.printable(text), "muted"));
        if (shown.change().isSure()) {
            notes.getChildren()
                    .add(Ui.text(
                            Words.capital(shown.change().title()) + " (" + shown.was() + " > " + shown.now() + ")",
                            "strong"));
        }
        if (matchOnly && !one.chosen().isEmpty()) {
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
                one.runs().stream().filter(run -> run.reply() != null).toList();
        long longest = ran.stream().mapToLong(HandlerRun::millis).reduce(1, Math::max);
        GridPane waterfall = Ui.form();
        ran.forEach(run -> Ui.addRow(
                waterfall,
                run.handler().name(),
                Looks.bar(
                        (double) run.millis() / longest,
                        140,
                        Tone.of(run),
                        run.millis() + " ms" + (run.handler().isAsync() ? ", in the background" : ""))));
        notes.getChildren().add(waterfall);
        return notes;
    }

    /** A case is shared with the team, so what it expects is masked too. */
    private void saveAsCase(Step shown) {
        Trace real = shown.trace();
        Trial trial = trial(shown);
        UnaryOperator<List<String>> masked =
                texts -> texts.stream().map(Secrets::mask).toList();
        context.navigator()
                .saveAsCase(
                        trial,
                        new Trace(
                                trial.event(),
                                real.runs(),
                                real.decision(),
                                real.halts(),
                                masked.apply(real.toClaude()),
                                masked.apply(real.toUser()),
                                masked.apply(real.later()),
                                real.updatedInput() == null ? null : Secrets.mask(real.updatedInput()),
                                real.decider()));
    }

    private static Trial trial(Step shown) {
        return new Trial(
                new HookEvent((ObjectNode) Secrets.mask(shown.event().input())),
                shown.current().session().skills().stream().sorted().toList(),
                Map.of(),
                Answers.NONE);
    }
}
