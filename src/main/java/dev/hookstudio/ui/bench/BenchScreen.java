package dev.hookstudio.ui.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.FileEditor;
import dev.hookstudio.ui.common.trace.LiveOutput;
import dev.hookstudio.ui.common.trace.TracePane;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Timers;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.Animation;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The call above, the cases on the left and the result on the right. A script opens beside the cases. */
public final class BenchScreen implements Screen {
    private static final int PAUSE_MILLIS = 400;

    private final Context context;
    private final BenchViewModel model;
    private final CasesViewModel cases;
    private final CaseEdits edits;
    private final CallBar bar;
    private final ScriptPane script;
    private final CaseList list;
    private final TracePane results;
    private final BorderPane root = new BorderPane();
    private final LiveOutput live = new LiveOutput();
    private final Button keep = Ui.button("Keep as a case", Feather.BOOKMARK, this::keepResult);
    private final Button findGaps = Ui.button("Find gaps", Feather.CROSSHAIR, this::findGaps);
    private final Node stale = Ui.named(
            Tone.UNKNOWN.banner(
                    Layouts.keepWidth(Ui.styled(Tone.UNKNOWN.label("Stale"), "strong")),
                    Ui.text("The call, hooks, rules or sandbox have changed. Press Run.")),
            "Stale result");

    public BenchScreen(Context context) {
        Studio studio = context.studio();
        this.context = context;
        this.model = new BenchViewModel(studio);
        this.cases = new CasesViewModel(studio);
        this.edits = new CaseEdits(studio, cases);
        this.results = new TracePane(context, this::runAgain);
        this.script = new ScriptPane(context, model, cases);
        this.list = new CaseList(context, cases, edits, model);
        ToggleButton showOptions =
                Layouts.keepWidth(Ui.named(Ui.styled(new ToggleButton(), "shows-options"), "Options"));
        showOptions.setPrefWidth(104);
        this.bar = new CallBar(model, list::paste, showOptions, Menus.button("Scripts", script::menu));
        var options = new OptionsPane(context, model);
        Listeners.watch(showOptions.selectedProperty(), shown -> Layouts.show(options, shown));
        Label problem = Ui.hiddenIfEmpty(Ui.text("", "toned", "block", "padded"));
        root.setTop(new VBox(bar, options, problem));
        root.setCenter(columns());
        root.getStylesheets().add(Ui.resource(BenchScreen.class, "bench.css"));
        findGaps.setTooltip(Ui.tooltip("Tries other forms of this call, to see whether one gets through"));
        followTheCases();
        results.onRunAlone(handler -> model.run(handler, null));

        Timers.everyWhile(250, model.running, this::showLive);
        Listeners.watch(List.of(model.result, model.running, model.openCase), this::showResult);
        Listeners.watch(model.input.parts(), () -> {
            problem.setText(model.input.problem());
            showOptions.setText(
                    model.input.optionsSet() == 0 ? "Options" : "Options (" + model.input.optionsSet() + ")");
            markStale();
        });
        Listeners.onChange(
                List.of(model.result, studio.snapshot(), studio.runOptions().current()), this::markStale);
    }

    @Override
    public Node view() {
        return root;
    }

    @Override
    public void run() {
        if (Focus.isIn(script) && !cases.rows.get().isEmpty()) {
            runAll();
        } else {
            model.run(null, null);
        }
    }

    @Override
    public void runAll() {
        context.studio().whenFresh(cases::runAll);
    }

    @Override
    public void find() {
        script.editor().ifPresent(FileEditor::find);
    }

    @Override
    public void close() {
        cases.stop();
    }

    @Override
    public void focus() {
        bar.focus();
    }

    @Override
    public boolean openSource() {
        return results.openSource();
    }

    /** False if the file is not one of the event's scripts. */
    public boolean reveal(Path file, int line) {
        return script.reveal(file, line);
    }

    /** Looks for gaps around every case that expects a denial. */
    public void probe() {
        list.findGapsInAll();
    }

    public void open(Trial trial) {
        focus();
        model.load(trial);
    }

    /** Loads an input that triggers the handler, unless the current input already does. */
    public void test(Handler handler) {
        focus();
        model.test(handler);
    }

    public void saveAsCase(Trial trial, Trace trace) {
        open(trial);
        offerCase(trial, trace);
    }

    private Node columns() {
        SplitPane columns = Layouts.split(Orientation.HORIZONTAL, 0.33, list, results);
        script.file.map(file -> true).orElse(false).subscribe((was, open) -> {
            if (open) {
                columns.getItems().add(0, script);
                columns.setDividerPositions(0.37, 0.63);
            } else {
                focus();
                columns.getItems().remove(script);
                columns.setDividerPositions(0.33);
            }
        });
        return columns;
    }

    private void markStale() {
        boolean outdated = model.isStale();
        results.setStale(outdated);
        results.setNotice(outdated ? new Node[] {stale} : new Node[0]);
        keep.setDisable(outdated);
        findGaps.setDisable(outdated);
    }

    /** Moves the focus first, because the button that granted something disappears. */
    private void runAgain() {
        focus();
        model.run(null, null);
    }

    /** Reruns stale cases when the user pauses on this screen, and shows the open case's new trace. */
    private void followTheCases() {
        Animation pause = Timers.after(PAUSE_MILLIS, () -> {
            if (root.getScene() != null) {
                cases.runStale();
            }
        });
        Studio studio = context.studio();
        var options = studio.runOptions().current();
        Listeners.watch(
                List.of(studio.revision(), studio.snapshot(), options, root.sceneProperty()), pause::playFromStart);
        Listeners.watch(
                cases.rows,
                rows -> Optional.ofNullable(model.openCase.get())
                        .flatMap(open -> cases.row(open.file()))
                        .flatMap(CaseRow::freshTrace)
                        .ifPresent(model::showKnown));
    }

    private void showResult() {
        BenchViewModel.BenchRun last = model.result.get();
        CaseFile opened = model.openCase.get();
        if (model.running.get()) {
            return;
        }
        if (last == null) {
            results.showInstead(placeholder(opened));
            return;
        }
        List<Node> notes = new ArrayList<>();
        last.nextStop()
                .ifPresent(next -> notes.add((next.keepsWorking() ? Tone.UNKNOWN : Tone.NONE)
                        .banner(Ui.text(Bench.describeNextStop(next)))));
        model.savedCase()
                .filter(saved -> saved.trial().equals(last.trial()))
                .map(saved -> saved.expect().check(last.trace()))
                .filter(mismatches -> !mismatches.isEmpty())
                .map(mismatches -> last.trace().incomplete()
                        ? "its result is incomplete."
                        : mismatches.stream().map(Expectation.Mismatch::text).collect(joining("\n")))
                .ifPresent(why -> notes.add(Tone.ERROR.banner(Ui.text(Words.printable("The case fails: " + why)))));
        Layouts.show(findGaps, last.trace().ruling().isPresent() && last.trace().isBlocked());
        Node modes = last.modes().isEmpty() ? new Region() : ModesLink.of(last, model::runIn);
        Focus.keep(results, () -> {
            notes.add(Ui.styled(Layouts.row(modes, Layouts.spacer(), findGaps, keep), "padded"));
            results.show(last.trace(), null, notes.toArray(Node[]::new));
        });
    }

    private Node placeholder(@Nullable CaseFile opened) {
        if (opened != null && opened.saved() == null) {
            Button open = Ui.button("Open its file", () -> context.navigator().openSource(opened.file(), 1));
            return Layouts.empty("This case cannot be read", opened.problem(), open);
        }
        return Layouts.empty(
                "Press Run to see what becomes of this call",
                "The handlers run in a sandbox, on a scratch copy of the project. The tool call itself never runs.");
    }

    private void showLive() {
        List<Invocation> running = model.live();
        if (!running.isEmpty()) {
            live.show(running);
            results.showMeanwhile(live);
        }
    }

    private void keepResult() {
        BenchViewModel.BenchRun last = requireNonNull(model.result.get());
        offerCase(last.trial(), last.trace());
    }

    private void findGaps() {
        list.findGaps(List.of(requireNonNull(model.result.get()).trial()));
    }

    private void offerCase(Trial trial, Trace trace) {
        // Selecting it in the list would reload the call, and drop the result or what has been typed since.
        Consumer<Path> kept = file -> cases.row(file).map(CaseRow::source).ifPresent(model.openCase::set);
        CaseDialog.show(context, edits, model.savedCase(), trial, trace, kept);
    }
}
