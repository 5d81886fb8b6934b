package dev.hookstudio.ui.bench;

import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.probe.GapGroup;
import dev.hookstudio.bench.probe.Probe;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.protect.GapFix;
import dev.hookstudio.protect.GapFixes;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** One run of the probe: its gaps as they arrive, and then their fixes. */
final class ProbeViewModel {
    enum ProbePhase {
        PROBING,
        TRYING_FIXES,
        DONE,
        STOPPED
    }

    final ObjectProperty<ProbePhase> phase = new SimpleObjectProperty<>(ProbePhase.PROBING);
    final DoubleProperty progress = new SimpleDoubleProperty(-1);
    final StringProperty headline = new SimpleStringProperty("");
    final ObjectProperty<List<GapGroup>> groups = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<GapFix>> drafted = new SimpleObjectProperty<>(List.of());

    private final Studio studio;
    private final List<Probe.Tried> tried = new ArrayList<>();
    private GapFixes fixes = GapFixes.NONE;

    ProbeViewModel(Studio studio) {
        this.studio = studio;
    }

    /** Returns what cancels it. */
    Runnable start(List<Trial> origins) {
        headline.set("Trying other forms of " + Words.count(origins.size(), "call") + "…");
        Drafts drafts = studio.drafts().copy();
        HandlerRunner.Factory runners = studio.runOptions().runners();
        BackgroundJobs work = studio.work();
        BackgroundJobs.Task<GapFixes> job = () -> {
            var bench = new Bench(Configuration.load(studio.places(), drafts.overlay()), runners);
            List<Probe.Tried> all = new Probe(bench, studio.places())
                    .run(origins, share -> work.onUi(() -> progress.set(share)), one -> work.onUi(() -> arrived(one)));
            work.onUi(() -> {
                progress.set(-1);
                phase.set(ProbePhase.TRYING_FIXES);
            });
            return GapFixes.find(all, drafts, studio.places(), runners);
        };
        return work.start("Probing", job, this::finished, () -> {
            if (phase.get() != ProbePhase.DONE) {
                headline.set("The probe stopped early. " + Probe.headline(tried));
                phase.set(ProbePhase.STOPPED);
            }
        });
    }

    boolean isRunning() {
        return phase.get() == ProbePhase.PROBING || phase.get() == ProbePhase.TRYING_FIXES;
    }

    boolean triedAny() {
        return !tried.isEmpty();
    }

    /** A fix that is drafted already comes first, if it closes the whole group. */
    Optional<GapFix> fixFor(GapGroup group) {
        return drafted.get().stream()
                .filter(fix -> fix.closedIn(group) == group.gaps().size())
                .findFirst()
                .or(() -> fixes.of(group));
    }

    boolean isClosed(GapGroup group) {
        return group.gaps().stream()
                .allMatch(gap ->
                        drafted.get().stream().anyMatch(fix -> fix.closes().contains(gap)));
    }

    void draft(GapFix fix) {
        studio.editInBackground(
                step -> fix.draft(step, studio.places()),
                () -> drafted.set(
                        Stream.concat(drafted.get().stream(), Stream.of(fix)).toList()));
    }

    private void arrived(Probe.Tried one) {
        tried.add(one);
        if (isRunning()) {
            headline.set("So far: " + Probe.headline(tried));
        }
        if (one.isGap()) {
            groups.set(GapGroup.of(tried));
        }
    }

    private void finished(GapFixes found) {
        fixes = found;
        headline.set(tried.isEmpty() ? "Nothing to try." : Probe.headline(tried));
        phase.set(ProbePhase.DONE);
    }
}
