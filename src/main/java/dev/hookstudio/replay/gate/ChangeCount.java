package dev.hookstudio.replay.gate;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.TraceDigest;
import dev.hookstudio.replay.gate.GateItem.GateClass;
import dev.hookstudio.replay.gate.GateItem.Judgement;
import dev.hookstudio.text.Words;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The events that end otherwise because of one difference. */
final class ChangeCount {
    private final Map<Change, Integer> counts = new EnumMap<>(Change.class);
    private boolean losesProtection;

    void add(ReplayStep step) {
        counts.merge(step.change(), 1, Integer::sum);
        losesProtection |= step.change() == Change.NO_LONGER_BLOCKED || (step.change() == Change.OTHER && eases(step));
    }

    /** Empty if no event changed. */
    Optional<Judgement> judgement() {
        String why = counts.entrySet().stream()
                .map(count -> Words.count(count.getValue(), "event") + " "
                        + count.getKey().title())
                .collect(joining(", "));
        return counts.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Judgement(losesProtection ? GateClass.LOST_PROTECTION : GateClass.CHANGE, why, "", ""));
    }

    /** Whether a question or a halt is gone. */
    private static boolean eases(ReplayStep step) {
        return step.before()
                .filter(before -> (before.halts() && !step.trace().halts())
                        || (before.decision().compareTo(Decision.ASK) >= 0
                                && step.trace().decision().compareTo(before.decision()) < 0)
                        || (TraceDigest.of(before).callVerdict() == CallVerdict.ASKS
                                && TraceDigest.of(step.trace()).callVerdict() == CallVerdict.RUNS))
                .isPresent();
    }
}
