package dev.hookstudio.replay.gate;

import dev.hookstudio.bench.Trial;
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

/** What the events of a comparison show of one rule or setting. */
final class SettingEvidence {
    private final SettingDifference setting;
    private final ChangeCount changes = new ChangeCount();
    private int callsThatEndAlike;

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
        callsThatEndAlike += unknown ? 0 : 1;
    }

    GateItem item() {
        boolean tried = !setting.calls().isEmpty()
                && callsThatEndAlike == setting.calls().size();
        Judgement judgement = changes.judgement()
                .orElse(
                        tried
                                ? Judgement.harmless("It makes no difference to a call that was made for it")
                                : Judgement.untested(setting.whyUntested(), HandlerEvidence.REVIEW));
        return new GateItem(
                new Differing(
                        setting.what(),
                        setting.how(),
                        setting.file(),
                        setting.line(),
                        Map.of("setting", setting.checksums())),
                judgement,
                Optional.empty());
    }
}
