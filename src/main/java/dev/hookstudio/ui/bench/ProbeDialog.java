package dev.hookstudio.ui.bench;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.probe.GapCause;
import dev.hookstudio.bench.probe.GapGroup;
import dev.hookstudio.bench.probe.Probe;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.protect.GapFix;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.bench.ProbeViewModel.ProbePhase;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Probes calls that must be denied. Lists the gaps by cause as they arrive, and offers one fix for each group. */
final class ProbeDialog {
    private final Context context;
    private final ProbeViewModel probe;
    private final CaseEdits edits;
    private final Consumer<Path> added;
    private final Set<Probe.Tried> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    private final ListView<GapGroup> causes = Tables.list("Causes", this::cause);
    private final TableView<Probe.Tried> table = Tables.table("Gaps");
    private final VBox offer = Layouts.column();

    ProbeDialog(Context context, CaseEdits edits, Consumer<Path> added) {
        this.context = context;
        this.probe = new ProbeViewModel(context.studio());
        this.edits = edits;
        this.added = added;
    }

    void show(List<Trial> origins) {
        var progress = new ProgressBar();
        progress.setPrefWidth(160);
        progress.progressProperty().bind(probe.progress);
        Button keepAll = context.dialogs().action("Keep all as cases", () -> keep(allGaps()));
        Node findings = findings();
        var middle = new BorderPane();
        VBox body = Layouts.column(
                Layouts.row(Ui.text(probe.headline, "strong"), Layouts.spacer(), progress, keepAll),
                Layouts.grow(middle),
                Ui.note(Probe.NO_PROOF));
        body.setPrefHeight(520);
        Listeners.watch(List.of(probe.groups, probe.phase, probe.drafted), () -> {
            boolean none = probe.groups.get().isEmpty();
            Layouts.show(progress, probe.isRunning());
            keepAll.setDisable(none || probe.isRunning());
            middle.setCenter(none ? noGaps() : findings);
            showGroups();
        });
        probe.drafted.subscribe(causes::refresh);
        context.dialogs().show("Find gaps", 1080, body);
        Runnable cancel = probe.start(origins);
        body.sceneProperty().subscribe((old, scene) -> cancel.run());
    }

    private Node noGaps() {
        if (probe.phase.get() == ProbePhase.DONE && !probe.triedAny()) {
            return Layouts.empty(
                    "No other forms",
                    "The probe knows other forms of Bash commands and of calls on a file, and these are neither.");
        }
        return Layouts.empty(
                probe.phase.get() == ProbePhase.DONE ? "Every form went as expected" : "No gap so far",
                "Each form goes through the hooks and the rules. None is carried out.");
    }

    private Node findings() {
        Tables.column(table, "Call", 370, this::call);
        Tables.text(table, "Form", 200, gap -> gap.variant().how());
        Tables.column(table, "Actual", 90, gap -> Tone.of(gap.callVerdict()).label(Words.id(gap.callVerdict())));
        Tables.column(
                table,
                "",
                60,
                gap -> kept.contains(gap) ? Ui.muted("kept") : Ui.link("Keep", () -> keep(List.of(gap))));
        causes.setMinWidth(290);
        causes.setMaxWidth(290);
        causes.setFixedCellSize(48);
        causes.getSelectionModel().selectedItemProperty().subscribe(this::showSelected);
        return new HBox(2 * Layouts.GAP, causes, Layouts.grow(Layouts.column(offer, Layouts.grow(table))));
    }

    /** Groups are only added or grow, so the selection keeps its index. */
    private void showGroups() {
        int selected = Math.max(0, causes.getSelectionModel().getSelectedIndex());
        Tables.update(causes.getItems(), probe.groups.get());
        causes.getSelectionModel().select(selected);
        showSelected();
    }

    private void showSelected() {
        GapGroup group = causes.getSelectionModel().getSelectedItem();
        if (group != null) {
            Tables.update(table.getItems(), group.gaps());
            offer.getChildren()
                    .setAll(probe.fixFor(group).map(fix -> fix(fix, group)).orElseGet(() -> noFix(group)));
        }
    }

    private Node cause(GapGroup group) {
        Label count = probe.isClosed(group)
                ? Ui.muted("closed")
                : Ui.label(String.valueOf(group.gaps().size()), "strong");
        var cell = new VBox(
                Layouts.row(Ui.label(group.cause().title()), Layouts.spacer(), Layouts.keepWidth(count)),
                Ui.muted(Words.printable(group.subject().title(context.places()))));
        cell.setAlignment(Pos.CENTER_LEFT);
        return cell;
    }

    private Node fix(GapFix fix, GapGroup group) {
        boolean drafted = probe.drafted.get().contains(fix);
        Button draft =
                Ui.button(drafted ? "Drafted in Project" : "Add as a draft", () -> probe.draft(fix), Styles.ACCENT);
        draft.setDisable(drafted);
        draft.setMinWidth(150);
        String what = fix instanceof GapFix.ProtectionFix offered
                ? offered.protection().title()
                : fix.text();
        return Layouts.row(
                Layouts.keepWidth(Ui.label(fix.effectOn(group) + ":")),
                Ui.withTooltip(Ui.label(Words.printable(what), "mono"), fix.text()),
                Layouts.spacer(),
                Ui.named(draft, "Draft the fix"));
    }

    private Node noFix(GapGroup group) {
        if (group.cause() == GapCause.MENTION) {
            return Ui.text(GapGroup.MENTION_ADVICE);
        }
        return Ui.text(
                switch (probe.phase.get()) {
                    case PROBING, TRYING_FIXES -> "A fix follows once every form has been tried.";
                    case STOPPED -> "No fix was tried.";
                    case DONE -> "No rule or protection closes these. Keep them as cases, and change the guard.";
                });
    }

    private Node call(Probe.Tried gap) {
        HookEvent event = gap.variant().event();
        Label call = Ui.label(Words.printable(Words.brief(CallLines.show(event, context.places()), 200)), "mono");
        return Ui.withTooltip(call, event.subject() + "\n\n" + gap.trace().verdict());
    }

    private List<Probe.Tried> allGaps() {
        return probe.groups.get().stream()
                .flatMap(group -> group.gaps().stream())
                .toList();
    }

    private void keep(List<Probe.Tried> gaps) {
        Stream<Probe.Tried> fresh = gaps.stream().filter(kept::add);
        edits.addNew(fresh.map(gap -> edits.row(gap.trial(), !gap.variant().mustPass())), added);
        table.refresh();
    }
}
