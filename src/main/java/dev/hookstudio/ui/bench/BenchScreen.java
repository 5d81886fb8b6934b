package dev.hookstudio.ui.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.FileEditor;
import dev.hookstudio.ui.common.trace.TracePane;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Timers;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** An input or a script on the left, the table of calls on the right, and under it what each handler did. */
public final class BenchScreen implements Screen {
    private static final int PAUSE_MILLIS = 400;

    private final Context context;
    private final BenchViewModel model;
    private final CasesViewModel cases;
    private final CaseEdits edits;
    private final InputPane input;
    private final ScriptTabs tabs;
    private final TracePane results;
    private final VBox modes = new VBox();
    private final SplitPane root;
    private final Label liveTitle = Ui.text("", "verdict");
    private final Node liveHeading = Tone.NONE.banner(liveTitle);
    private final Node stale = Ui.named(
            Tone.UNKNOWN.banner(
                    Ui.keepWidth(Ui.styled(Tone.UNKNOWN.label("Stale"), "verdict")),
                    Ui.text("The input, hooks, rules or sandbox have changed since this run."),
                    Ui.spacer(),
                    Ui.button("Run again", this::runAgain, Styles.SMALL)),
            "Stale result");

    public BenchScreen(Context context) {
        this.context = context;
        this.model = new BenchViewModel(context.studio());
        this.cases = new CasesViewModel(context.studio());

        this.edits = new CaseEdits(context.studio(), cases);
        this.results = new TracePane(context, this::runAgain);
        Button save = Ui.button(
                "Save as case",
                Feather.BOOKMARK,
                () -> Optional.ofNullable(model.result.get()).ifPresent(last -> offerCase(last.trial(), last.trace())));
        input = new InputPane(context, model, new VBox(modes, Ui.styled(Ui.row(save), "padded")));
        tabs = new ScriptTabs(context, model, cases, input);
        Node right = Ui.split(Orientation.VERTICAL, 0.42, new CaseTable(context, cases, edits, model), results);
        root = Ui.split(Orientation.HORIZONTAL, 0.43, tabs, right);
        root.getStylesheets().add(Ui.resource(BenchScreen.class, "bench.css"));
        followTheTable();
        results.onRunAlone(handler -> model.run(handler, null));

        Timers.everyWhile(250, model.running, this::showLive);
        Ui.watch(List.of(model.result, model.running, model.openCase), this::showResult);
        Runnable markStale = () -> {
            boolean outdated = model.isStale();
            results.setStale(outdated);
            modes.setOpacity(outdated ? TracePane.STALE_OPACITY : 1);
            results.setNotice(outdated ? new Node[] {stale} : new Node[0]);
            save.setDisable(model.result.get() == null || outdated);
        };
        Ui.onChange(List.of(model.eventText, model.filesText, model.skills, model.answers), markStale);
        Studio studio = context.studio();
        Ui.watch(List.of(model.result, studio.snapshot(), studio.runOptions().current()), markStale);
    }

    @Override
    public Node view() {
        return root;
    }

    @Override
    public void run() {
        if (tabs.editor().isPresent() && !cases.rows.get().isEmpty()) {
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
        tabs.editor().ifPresent(FileEditor::find);
    }

    @Override
    public void close() {
        cases.stop();
    }

    @Override
    public void focus() {
        // A split pane's items cannot take the focus until CSS has created its skin.
        root.applyCss();
        tabs.editor().ifPresentOrElse(FileEditor::focus, input::focus);
    }

    @Override
    public boolean openSource() {
        return results.openSource();
    }

    /** False if the file has no tab here. */
    public boolean reveal(Path file, int line) {
        return tabs.reveal(file, line);
    }

    public void open(Trial trial) {
        tabs.showInput();
        model.load(trial);
    }

    /** Loads an input that triggers the handler, unless the current input already does. */
    public void test(Handler handler) {
        tabs.showInput();
        model.test(handler);
    }

    public void saveAsCase(Trial trial, Trace trace) {
        open(trial);
        offerCase(trial, trace);
    }

    /** Moves the focus first, because the button disappears with the notice. */
    private void runAgain() {
        focus();
        model.run(null, null);
    }

    /** Reruns stale cases when the user pauses on this screen, and shows the open case's new trace. */
    private void followTheTable() {
        Animation pause = Timers.after(PAUSE_MILLIS, () -> {
            if (root.getScene() != null) {
                cases.runStale();
            }
        });
        Studio studio = context.studio();
        var options = studio.runOptions().current();
        Ui.watch(List.of(studio.revision(), studio.snapshot(), options, root.sceneProperty()), pause::playFromStart);
        Ui.watch(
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
        boolean noModes = last == null || last.modes().isEmpty();
        Focus.replaceChildren(
                modes, noModes ? new Node[0] : new Node[] {new ModeStrip(requireNonNull(last), model::runIn)});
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
                .ifPresent(mismatches -> notes.add(Tone.ERROR.banner(Ui.text(Words.printable(
                        mismatches.stream().map(Object::toString).collect(joining("\n", "The case fails. ", "")))))));
        results.show(last.trace(), null, notes.toArray(Node[]::new));
    }

    private Node placeholder(@Nullable CaseFile opened) {
        if (opened != null && opened.saved() == null) {
            Button open = Ui.button("Open its file", () -> context.navigator().openSource(opened.file(), 1));
            return Ui.empty("This case cannot be read", opened.problem(), open);
        }
        return Ui.empty(
                "Press Run to see what the hooks do with this event",
                "The handlers run in a sandbox, on a scratch copy of the project. The tool call itself never runs.");
    }

    private void showLive() {
        List<Invocation> live = model.live();
        live.stream()
                .max(Comparator.comparingLong(invocation ->
                        invocation.stdout().total() + invocation.stderr().total()))
                .ifPresent(invocation -> {
                    liveTitle.setText("Running " + invocation.handler().title()
                            + (live.size() > 1 ? " and " + (live.size() - 1) + " more…" : "…"));
                    results.showLive(liveHeading, invocation);
                });
    }

    private void offerCase(Trial trial, Trace trace) {
        CaseDialog.show(context, edits, model.savedCase(), trial, trace);
    }
}
