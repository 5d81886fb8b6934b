package dev.hookstudio.replay.gate;

import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Source;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.TraceDigest;
import dev.hookstudio.replay.diff.SettingDifference;
import dev.hookstudio.replay.gate.GateItem.Differing;
import dev.hookstudio.replay.gate.GateItem.Judgement;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the events of a comparison show of one rule or setting. */
final class SettingEvidence {
    /** Teammates have other settings there. */
    private static final Set<Layer> OWN_LAYERS = Set.of(Layer.USER, Layer.LOCAL);

    private final SettingDifference setting;
    private final ChangeCount changes = new ChangeCount();
    private int callsThatEndAlike;
    private boolean hiddenByOwnLayer;

    SettingEvidence(SettingDifference setting) {
        this.setting = setting;
    }

    /** Returns whether this setting can be why the event ends otherwise. */
    boolean addChange(ReplayStep step) {
        boolean explains = setting.explains().test(step.before().orElseThrow(), step.trace());
        if (explains) {
            changes.add(step);
        }
        return explains;
    }

    /**
     * The calls to make, unless it is known to be a change. Recorded calls that end alike show little: they may all
     * lie within a rule that took this one's place.
     */
    List<Trial> wanted() {
        return changes.judgement().isPresent()
                ? List.of()
                : setting.calls().stream().map(Trial::of).toList();
    }

    Path file() {
        return setting.file();
    }

    String origin() {
        return "a call made for t" + setting.what().substring(1);
    }

    void addOwnCall(ReplayStep step) {
        // With no doubt about a handler, an unknown result is the rules' own, and may hide anything.
        boolean unknown = step.change() == Change.UNKNOWN
                || (TraceDigest.of(step.trace()).isUnknown() && !step.trace().incomplete());
        callsThatEndAlike += unknown || step.change().isSure() ? 0 : 1;
        hiddenByOwnLayer |= step.traces().stream()
                .flatMap(SettingEvidence::decider)
                .anyMatch(source ->
                        OWN_LAYERS.contains(source.layer()) && !source.file().equals(setting.file()));
    }

    GateItem item() {
        return new GateItem(
                new Differing(
                        setting.what(),
                        setting.how(),
                        setting.file(),
                        setting.line(),
                        Map.of("setting", setting.checksums())),
                changes.judgement().orElseGet(this::withoutChange),
                Optional.empty());
    }

    private Judgement withoutChange() {
        if (hiddenByOwnLayer) {
            return Judgement.untested(
                    "Your own User or Local settings decide the call that was made for it, and others lack those",
                    "Compare in a fresh clone, with an empty folder as --home");
        }
        return !setting.calls().isEmpty()
                        && callsThatEndAlike == setting.calls().size()
                ? Judgement.harmless("It makes no difference to a call that was made for it")
                : Judgement.untested(setting.whyUntested(), HandlerEvidence.REVIEW);
    }

    private static Stream<Source> decider(Trace trace) {
        return Stream.concat(
                trace.decidingRun().map(run -> run.handler().source()).stream(),
                trace.ruling().map(Ruling::rule).map(PermissionRule::source).stream());
    }
}
