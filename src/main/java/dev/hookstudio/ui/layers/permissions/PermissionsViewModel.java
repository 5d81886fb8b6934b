package dev.hookstudio.ui.layers.permissions;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.replay.insights.RuleHistory;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The table of rules: what each covered in the past, which are ticked, and what the unsaved changes would alter. */
final class PermissionsViewModel {
    /** Which rows are listed. */
    enum Shown {
        ALL,
        CAN_GO,
        NEED_A_LOOK,
        NEVER_USED;

        String title() {
            return this == ALL ? "All rules" : Ui.title(this).replace('_', ' ');
        }

        boolean admits(RuleRow row) {
            return switch (this) {
                case ALL -> true;
                case CAN_GO -> row.canGo();
                case NEED_A_LOOK -> row.needsLook();
                case NEVER_USED -> row.use() != null && row.calls() == 0;
            };
        }
    }

    final ObjectProperty<Shown> shown = new SimpleObjectProperty<>(Shown.ALL);
    final ObjectProperty<List<RuleRow>> all = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<RuleRow>> listed = new SimpleObjectProperty<>(List.of());
    /** Always among the listed rows, so that nothing is removed unseen. */
    final ObjectProperty<Set<RuleRow.RowId>> ticked = new SimpleObjectProperty<>(Set.of());

    final StringProperty headline = new SimpleStringProperty("Reading the rules…");
    final StringProperty effect = new SimpleStringProperty("Reading past calls…");
    final ObjectProperty<List<RuleHistory.ChangedCall>> changes = new SimpleObjectProperty<>(List.of());

    private final Studio studio;
    private final RulesViewModel rules;
    private final BackgroundJobs.LatestJob listing;
    private final BackgroundJobs.LatestJob comparing;
    private @Nullable RuleHistory history;
    private boolean reading;

    PermissionsViewModel(Studio studio, RulesViewModel rules) {
        this.studio = studio;
        this.rules = rules;
        listing = studio.work().latest();
        comparing = studio.work().latest();
        Listeners.watch(studio.snapshot(), now -> refresh());
        Listeners.onChange(List.of(all, shown, rules.filter().text), this::list);
    }

    /** Reads the project's recordings, which may have grown since the last time. */
    void readHistory() {
        if (reading) {
            return;
        }
        reading = true;
        ProjectRecordings recordings = studio.recordings();
        BackgroundJobs.Task<RuleHistory> read =
                () -> RuleHistory.read(new Recording(recordings.library().files(), true), recordings.places());
        studio.work().start("Reading past calls", read, done -> history = done, () -> {
            reading = false;
            if (history == null) {
                effect.set("Past calls were not read. Open Permissions again to read them.");
            }
            refresh();
        });
    }

    List<PermissionRule> canGo() {
        return all.get().stream().filter(RuleRow::canGo).map(RuleRow::rule).toList();
    }

    /** The ticked rules, or else the one whose form is open. */
    List<PermissionRule> chosen() {
        return ticked.get().isEmpty()
                ? Stream.ofNullable(rules.selection.rule.get()).toList()
                : listed.get().stream()
                        .filter(this::isTicked)
                        .map(RuleRow::rule)
                        .toList();
    }

    Optional<RuleRow> selectedRow() {
        return all.get().stream().filter(row -> rules.selection.is(row.rule())).findFirst();
    }

    boolean isTicked(RuleRow row) {
        return ticked.get().contains(row.id());
    }

    void tick(List<RuleRow> rows, boolean on) {
        Set<RuleRow.RowId> next = new HashSet<>(ticked.get());
        rows.stream().map(RuleRow::id).forEach(on ? next::add : next::remove);
        ticked.set(next);
    }

    /** Ticks go first: a repeat would otherwise take over the tick of the rule that was removed. */
    void removeChosen() {
        List<PermissionRule> chosen = chosen();
        ticked.set(Set.of());
        rules.delete(chosen);
    }

    void narrow(PermissionRule rule, Consumer<RuleHistory.Narrowing> then) {
        RuleHistory past = history;
        if (past == null) {
            studio.tell("Past calls are not read yet.");
        } else {
            studio.work().start("Narrowing the rule", () -> past.narrow(rule), then);
        }
    }

    private void refresh() {
        Snapshot snapshot = studio.snapshot().get();
        Permissions now = snapshot.config().effective().permissions();
        RuleHistory past = history;
        listing.start(
                () -> RuleRow.all(snapshot, past == null || past.total() == 0 ? null : past.usage(now)), this::show);
        if (past != null) {
            BackgroundJobs.Task<List<RuleHistory.ChangedCall>> compare =
                    () -> snapshot.stamp().drafts().isEmpty()
                            ? List.of()
                            : past.changes(
                                    Configuration.load(snapshot.config().places())
                                            .effective()
                                            .permissions(),
                                    now);
            comparing.start(compare, found -> {
                changes.set(found);
                effect.set(effect(past, found));
            });
        }
    }

    private void show(List<RuleRow> rows) {
        all.set(rows);
        long canGo = rows.stream().filter(RuleRow::canGo).count();
        long look = rows.stream().filter(RuleRow::needsLook).count();
        String findings = Stream.of(
                        canGo == 0 ? "" : number(canGo) + " can go with no change",
                        look == 0 ? "" : number(look) + (look == 1 ? " needs" : " need") + " a look")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
        headline.set(
                rows.isEmpty()
                        ? "No rules"
                        : Words.count(rows.size(), "rule") + ": "
                                + (findings.isEmpty() ? "nothing to tidy" : findings));
    }

    private void list() {
        List<RuleRow> rows = all.get().stream()
                .filter(row -> shown.get().admits(row) || rules.selection.is(row.rule()))
                .filter(row -> rules.fitsFilter(row.rule(), row.note()))
                .toList();
        listed.set(rows);
        ticked.set(rows.stream().filter(this::isTicked).map(RuleRow::id).collect(Collectors.toSet()));
    }

    private static String effect(RuleHistory past, List<RuleHistory.ChangedCall> changes) {
        int changed = changes.stream().mapToInt(RuleHistory.ChangedCall::times).sum();
        String skipped = past.skipped() == 0 ? "" : " (" + Words.count(past.skipped(), "record") + " not read)";
        return past.total() == 0
                ? "This project has no past calls to try your changes on" + skipped
                : "With your changes, " + number(changed) + " of " + Words.count(past.total(), "past call")
                        + (changed == 1 ? " goes" : " go") + " otherwise" + skipped;
    }

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
