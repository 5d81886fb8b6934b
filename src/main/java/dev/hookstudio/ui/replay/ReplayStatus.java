package dev.hookstudio.ui.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.replay.MarkdownSummary;
import dev.hookstudio.replay.ReplayResults;
import dev.hookstudio.replay.ReplaySummary;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The widgets that say how a replay stands: its verdict, its progress and what it left out. */
final class ReplayStatus {
    private final Context context;
    private final ReplayViewModel model;
    private final BrowseViewModel browse;
    private final FollowViewModel follow;
    private final Label headline = Ui.named(Ui.label("", "verdict"), "Headline");
    private final Label remark = Ui.muted("");
    private final Label caveat = Ui.named(Ui.text(""), "Not compared");
    private final ProgressBar progress = Ui.named(new ProgressBar(), "Replay progress");
    private final Button fullRun;
    private final Button recorded;
    private final Button copy = Ui.iconButton("Copy the summary as Markdown", Feather.COPY, this::copySummary);

    final HBox answer;
    final Node gaps = Tone.UNKNOWN.banner(caveat);
    final Button differences;
    final Button badLines = Ui.button("Bad lines", this::showBadLines, Styles.FLAT, Styles.DANGER);
    final Button doubts;

    ReplayStatus(
            Context context,
            ReplayViewModel model,
            BrowseViewModel browse,
            FollowViewModel follow,
            Runnable listDifferences,
            Runnable showDoubts) {
        this.context = context;
        this.model = model;
        this.browse = browse;
        this.follow = follow;
        this.differences = Ui.button("Differences", listDifferences, Styles.FLAT);
        this.doubts = Ui.button("Doubts", Feather.ALERT_TRIANGLE, showDoubts, Styles.FLAT);
        this.fullRun = Ui.button("Run in full", model::runInFull, Styles.FLAT);
        this.recorded = Ui.button("Show as recorded", model::showRecorded, Styles.FLAT);
        this.answer = Layouts.row(headline, remark, fullRun, Layouts.spacer(), progress, recorded, copy);
        answer.setMinHeight(28);
    }

    private String headline(ReplayResults results) {
        RecordedTotals totals = browse.listing.get().totals();
        if (follow.following.get()) {
            return "Following. "
                    + (totals.events() == 0 ? "Waiting for a session in this project." : totals.sentence());
        }
        if (model.running.get()) {
            return (results.isAsRecorded() ? "Reading… " : "Replaying… ") + Words.count(results.size(), "event")
                    + " so far";
        }
        if (results.isAsRecorded()) {
            return totals.sentence();
        }
        return (model.complete.get() != null ? "" : "Cancelled. So far: ")
                + results.summary().verdict();
    }

    void describe() {
        ReplayResults results = model.results.get();
        boolean running = model.running.get();
        boolean whole = model.complete.get() != null;
        int reused = results == null ? 0 : results.summary().reused();
        int unreadable = results == null ? 0 : results.summary().unreadable();
        headline.setText(results == null ? "" : headline(results));
        caveat.setText(results == null ? "" : Words.printable(results.summary().gapsNote()));
        List<String> missed = results == null ? null : results.summary().gaps();
        caveat.setTooltip(missed == null ? null : new Tooltip(String.join("\n", missed)));
        differences.setText(results == null ? "" : results.summary().informationalNote());
        Layouts.show(gaps, !caveat.getText().isEmpty());
        Layouts.show(differences, !differences.getText().isEmpty());
        String reuse = reused > 0 ? Words.count(reused, "unchanged result") + " reused." : "";
        String usual = model.showsRecorded() && !follow.following.get() ? "Nothing was run." : reuse;
        remark.setText(running ? "" : model.stale.get() ? "The hooks have changed since. Run to try them." : usual);
        progress.setProgress(results == null || !running ? 0 : results.replay().progress());
        badLines.setText(Words.count(unreadable, "bad line"));
        int causes = results == null || !whole ? 0 : results.summary().doubts().size();
        doubts.setText(Words.count(causes, "doubt"));
        Layouts.show(doubts, causes > 0);
        Layouts.show(progress, running);
        Layouts.show(fullRun, reused > 0 && !running);
        Layouts.show(badLines, unreadable > 0);
        Layouts.show(copy, whole && !running && !model.showsRecorded());
        Layouts.show(recorded, !running && !model.showsRecorded());
    }

    private void showBadLines() {
        ReplaySummary summary = requireNonNull(model.results.get()).summary();
        String records = summary.unreadableRecords().stream()
                .map(UnreadableRecord::toString)
                .collect(joining("\n"));
        context.dialog("Skipped: " + Words.count(summary.unreadable(), "unreadable record"), 860)
                .add(TextViewer.framed("Skipped records", 360).show(records, Language.PLAIN))
                .show();
    }

    private void copySummary() {
        ReplaySummary summary = requireNonNull(model.results.get()).summary();
        context.studio().work().start(() -> MarkdownSummary.of(summary), markdown -> {
            Ui.copy(markdown);
            context.studio().tell("Copied, without prompts, values and private paths.");
        });
    }
}
