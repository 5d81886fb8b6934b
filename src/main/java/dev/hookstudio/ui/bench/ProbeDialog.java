package dev.hookstudio.ui.bench;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.probe.ClosingRule;
import dev.hookstudio.bench.probe.Probe;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** Probes the rows that must be denied, and offers each gap as a row and each closing rule as a draft. */
final class ProbeDialog {
    private record ProbeFindings(List<Probe.Tried> tried, List<ClosingRule> rules) {}

    private final Context context;
    private final Studio studio;
    private final CaseEdits edits;
    private final Consumer<Path> added;
    private final Set<Probe.Tried> taken = Collections.newSetFromMap(new IdentityHashMap<>());

    ProbeDialog(Context context, CaseEdits edits, Consumer<Path> added) {
        this.context = context;
        this.studio = context.studio();
        this.edits = edits;
        this.added = added;
    }

    void show(List<CaseRow> rows) {
        List<Trial> origins = Probe.origins(rows.stream().flatMap(row -> row.saved().stream()));
        if (origins.isEmpty()) {
            studio.tell("The probe starts from the calls that must be denied. Add one to the table first.");
            return;
        }
        Overlay drafts = studio.drafts().overlay();
        HandlerRunner.Factory runners = studio.runOptions().runners();
        var progress = new ProgressBar();
        progress.setPrefWidth(320);
        var body = new BorderPane(Ui.empty(
                "Trying other forms of " + Words.count(origins.size(), "call") + "…",
                "They go through the hooks and the rules. None is carried out.",
                progress));
        body.setPrefHeight(460);
        context.dialogs().show("Probe", 940, body);
        var probed = new AtomicBoolean();
        BackgroundJobs.Task<ProbeFindings> job = () -> {
            var probe = new Probe(new Bench(Configuration.load(studio.places(), drafts), runners), studio.places());
            List<Probe.Tried> tried =
                    probe.run(origins, share -> studio.work().onUi(() -> progress.setProgress(share)));
            return new ProbeFindings(tried, ClosingRule.of(tried, studio.places()));
        };
        Consumer<ProbeFindings> done = found -> {
            probed.set(true);
            body.setCenter(report(found));
        };
        Runnable cancel = studio.work().start("Probing", job, done, () -> {
            if (!probed.get() && body.getScene() != null) {
                context.dialogs().close();
            }
        });
        body.sceneProperty().subscribe((old, scene) -> cancel.run());
    }

    private Node report(ProbeFindings found) {
        if (found.tried().isEmpty()) {
            return Ui.empty(
                    "Nothing to try",
                    "The probe knows other forms of Bash commands and of calls on a file, and these are neither.");
        }
        List<Probe.Tried> gaps =
                found.tried().stream().filter(Probe.Tried::isGap).toList();
        if (gaps.isEmpty()) {
            return Ui.empty(Probe.headline(found.tried()), Probe.NO_PROOF);
        }
        TableView<Probe.Tried> table = Tables.table("Gaps");
        Tables.column(table, "Call", 400, this::call);
        Tables.text(table, "Form", 250, ProbeDialog::form);
        Tables.text(table, "Want", 66, gap -> gap.variant().mustPass() ? Expectation.PASSES : "denied");
        Tables.column(table, "Got", 90, gap -> Tone.of(gap.callVerdict()).label(Words.id(gap.callVerdict())));
        Tables.column(table, "", 76, gap -> taken.contains(gap) ? Ui.muted("added") : addLink(gap, table));
        table.getItems().setAll(gaps);
        table.setMinHeight(120);
        Button addAll = context.dialogs().action("Add all as rows", () -> add(gaps), Styles.ACCENT);
        Node heading = Ui.row(Ui.label(Probe.headline(found.tried()), "strong"), Ui.spacer(), addAll);
        VBox report = Ui.column(heading, Ui.grow(table));
        found.rules().stream()
                .sorted(Comparator.comparingInt(rule -> -rule.closes().size()))
                .limit(3)
                .forEach(rule -> report.getChildren().add(offer(rule)));
        report.getChildren().add(Ui.note(Probe.NO_PROOF));
        return report;
    }

    private static String form(Probe.Tried gap) {
        return Words.id(gap.variant().kind()) + ": " + gap.variant().how();
    }

    private Node call(Probe.Tried gap) {
        HookEvent event = gap.variant().event();
        Label call = Ui.label(Words.printable(Words.brief(CallLines.show(event, studio.places()), 200)), "mono");
        return Ui.withTooltip(call, event.subject() + "\n\n" + gap.trace().verdict());
    }

    private Node addLink(Probe.Tried gap, TableView<?> table) {
        return Ui.link("Add row", () -> {
            add(List.of(gap));
            table.refresh();
        });
    }

    private Node offer(ClosingRule rule) {
        Button draft = Ui.button("Draft the rule", () -> {}, Styles.SMALL);
        draft.setOnAction(event -> studio.editInBackground(step -> rule.draft(step, studio.places()), () -> {
            draft.setText("Drafted in Project");
            draft.setDisable(true);
        }));
        Label closes = Ui.label("A deny rule closes " + rule.closes().size() + ":");
        return Ui.row(Ui.keepWidth(closes), Ui.label(Words.printable(rule.text()), "mono"), Ui.spacer(), draft);
    }

    private void add(List<Probe.Tried> gaps) {
        Stream<Probe.Tried> fresh = gaps.stream().filter(taken::add);
        edits.addNew(fresh.map(gap -> edits.row(gap.trial(), !gap.variant().mustPass())), added);
    }
}
