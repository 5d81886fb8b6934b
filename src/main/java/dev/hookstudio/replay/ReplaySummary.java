package dev.hookstudio.replay;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.gate.GateResult;
import dev.hookstudio.replay.git.TrackedFiles;
import dev.hookstudio.replay.insights.CallTraits;
import dev.hookstudio.replay.insights.DoubtTally;
import dev.hookstudio.replay.insights.Insights;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A replay's totals and grouped changes. One thread fills it while others may read it. */
public final class ReplaySummary implements Replay.StepListener {
    private static final int MAX_LISTED = 1000;
    private static final int GAPS_IN_HEADLINE = 2;

    private final Replay replay;
    private final Insights insights;
    private final Map<Change, Integer> changes = new EnumMap<>(Change.class);
    private final Map<ChangeGroup.GroupKey, ChangeGroup> groups = new LinkedHashMap<>();
    private final List<UnreadableRecord> listed = new ArrayList<>();
    private final List<String> ignoredFiles = new ArrayList<>();
    private final DoubtTally doubts = new DoubtTally();
    private int events;
    private int unreadable;
    private int blocked;
    /** Those of the blocked events that are tool calls. */
    private int denied;

    private int firing;
    private int errors;
    private int incomplete;
    private int otherHandlers;
    private int prevented;
    private int reused;

    public ReplaySummary(Replay replay) {
        this.replay = replay;
        this.insights = new Insights(replay.config());
    }

    @Override
    public synchronized void accept(ReplayStep step) {
        Trace trace = step.trace();
        events++;
        blocked += trace.isBlocked() ? 1 : 0;
        denied += trace.isBlocked() && trace.ruling().isPresent() ? 1 : 0;
        firing += trace.firesAny() ? 1 : 0;
        errors += trace.hasError() ? 1 : 0;
        incomplete += trace.incomplete() ? 1 : 0;
        otherHandlers += step.choosesOthers() ? 1 : 0;
        prevented += step.prevented() ? 1 : 0;
        reused += step.reused();
        changes.merge(step.change(), 1, Integer::sum);
        if (step.isRecorded()) {
            insights.add(step);
        }
        if (!replay.matchOnly()) {
            doubts.add(step);
        }
        if (step.change().isSure() || step.change().isInformational() || (!replay.compares() && trace.isBlocked())) {
            groups.compute(
                    new ChangeGroup.GroupKey(step.change(), step.event().title(), CallTraits.kind(step.event())),
                    (key, group) -> group == null ? ChangeGroup.of(key, step) : group.and(step));
        }
    }

    @Override
    public synchronized void skipped(UnreadableRecord record) {
        unreadable++;
        if (listed.size() < MAX_LISTED) {
            listed.add(record);
        }
    }

    @Override
    public synchronized void ignored(String why) {
        ignoredFiles.add(why);
    }

    public synchronized int changed() {
        return Stream.of(Change.values())
                .filter(Change::isSure)
                .mapToInt(this::count)
                .sum();
    }

    /** What a comparison could not read or restore, each as a clause. */
    public synchronized List<String> gaps() {
        List<String> gaps = new ArrayList<>(replay.gaps());
        if (replay.compares()) {
            gaps.addAll(ignoredFiles);
            if (unreadable > 0) {
                gaps.add(Words.count(unreadable, "unreadable record"));
            }
        }
        return gaps;
    }

    public synchronized int unreadable() {
        return unreadable;
    }

    /** Whether a record or a whole file was left out. */
    public synchronized boolean skippedAny() {
        return unreadable > 0 || !ignoredFiles.isEmpty();
    }

    /** The first thousand. */
    public synchronized List<UnreadableRecord> unreadableRecords() {
        return List.copyOf(listed);
    }

    public Places places() {
        return replay.config().places();
    }

    public synchronized int reused() {
        return reused;
    }

    /** The changes of a comparison, or else the blocks. Largest first. */
    public List<ChangeGroup> groups() {
        return groups(false);
    }

    /** The differences that do not count as a change. */
    public List<ChangeGroup> informationalGroups() {
        return groups(true);
    }

    private synchronized List<ChangeGroup> groups(boolean aside) {
        return groups.values().stream()
                .filter(group -> group.change().isInformational() == aside)
                .sorted(Comparator.comparing(ChangeGroup::change).thenComparing(group -> -group.count()))
                .toList();
    }

    /** Why results are incomplete, by handler and cause. There are none if nothing was run. */
    public synchronized List<DoubtTally.RecurringDoubt> doubts() {
        return doubts.largestFirst();
    }

    /** Masks text about this replay. Slow: it asks git. */
    Shareable shareable() throws InterruptedException {
        var shareable = new Shareable(replay.config(), TrackedFiles.in(places().project()));
        return replay.older == null ? shareable : shareable.and(replay.older.config());
    }

    /** To be read once the replay has ended. */
    public Insights insights() {
        return insights;
    }

    /** What a comparison with an older version makes of each difference, once it has ended. */
    public Optional<GateResult> gate() {
        return replay.gate();
    }

    /** Whether the gate passes, as a sentence; empty if there is no gate. */
    public String gateVerdict() {
        return gate().map(GateResult::verdict).orElse("");
    }

    /** The verdict and its caveats, on one line. */
    public synchronized String headline() {
        return Stream.of(gateVerdict(), verdict(), gapsNote(), informationalNote())
                .filter(sentence -> !sentence.isEmpty())
                .collect(joining(" "));
    }

    /** The first gaps as a sentence; empty if there are none. */
    public synchronized String gapsNote() {
        List<String> gaps = gaps();
        return gaps.isEmpty()
                ? ""
                : "Not compared: "
                        + gaps.stream()
                                .limit(GAPS_IN_HEADLINE)
                                .map(gap -> gap.replace('\n', ' '))
                                .collect(joining("; "))
                        + (gaps.size() > GAPS_IN_HEADLINE
                                ? "; and " + (gaps.size() - GAPS_IN_HEADLINE) + " more."
                                : ".");
    }

    /** The differences that do not count as a change, as a sentence; empty if there are none. */
    public synchronized String informationalNote() {
        String parts = part(Change.REWORDED) + part(Change.ASKING);
        return parts.isEmpty() ? "" : "Not counted as a change:" + parts.substring(1) + ".";
    }

    /** The result in one sentence. */
    public synchronized String verdict() {
        String all = Words.count(events, "event");
        if (replay.matchOnly()) {
            return all + ", " + number(firing) + " would fire a handler" + part(blocked, "denied by a rule or the mode")
                    + (replay.older == null ? "" : ", " + number(otherHandlers) + " not the same ones as before")
                    + part(changed(), "changed") + part(Change.UNKNOWN) + ". Nothing was run.";
        }
        if (!replay.compares()) {
            return all + ", " + number(denied) + " denied" + part(blocked - denied, "blocked")
                    + part(errors, "with a hook error") + part(incomplete, "in doubt") + ".";
        }
        if (events == 0) {
            return replay.comparedNothing() ? "No event was compared." : "None of the compared events is listed here.";
        }
        if (count(Change.NOT_COMPARED) == events) {
            return all + ", none compared: only a transcript says what hooks decided.";
        }
        String unknown = part(Change.UNKNOWN) + part(count(Change.NOT_COMPARED), "with no recorded result");
        if (changed() == 0) {
            return (count(Change.UNKNOWN) == 0
                                    && gaps().isEmpty()
                                    && gate().filter(GateResult::hasUntested).isEmpty()
                            ? "No decision changes in "
                            : "No certain change in ")
                    + all + unknown + ".";
        }
        return number(count(Change.NEWLY_BLOCKED)) + " newly blocked, " + number(count(Change.NO_LONGER_BLOCKED))
                + " no longer blocked" + part(Change.OTHER) + part(Change.REWRITTEN) + unknown + ", of " + all
                + ".";
    }

    public synchronized ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("events", events)
                .put("changed", changed())
                .put("unreadable", unreadable)
                .put("newlyBlocked", count(Change.NEWLY_BLOCKED))
                .put("noLongerBlocked", count(Change.NO_LONGER_BLOCKED))
                .put("unknown", count(Change.UNKNOWN))
                .put("rewritten", count(Change.REWRITTEN))
                .put("textChanged", count(Change.REWORDED))
                .put("askedOtherwise", count(Change.ASKING))
                .put("notCompared", replay.compares() ? count(Change.NOT_COMPARED) : 0)
                .put("blocked", blocked)
                .put("errors", errors)
                .put("incomplete", incomplete)
                .put("prevented", prevented);
        gate().ifPresent(gate -> json.setAll(gate.toJson()));
        json.set("gaps", Json.array(gaps()));
        json.set("rules", insights.ruleUsage().toJson());
        json.putArray("doubts")
                .addAll(doubts().stream().map(DoubtTally.RecurringDoubt::toJson).toList());
        return json;
    }

    private int count(Change change) {
        return changes.getOrDefault(change, 0);
    }

    private String part(Change change) {
        return part(count(change), change.title());
    }

    private static String part(int count, String what) {
        return count == 0 ? "" : ", " + number(count) + " " + what;
    }

    private static String number(int count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
