package dev.hookstudio.protect;

import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.probe.ClosingRule;
import dev.hookstudio.bench.probe.GapGroup;
import dev.hookstudio.bench.probe.Probe;
import dev.hookstudio.bench.probe.ProbeSubject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Protection;
import dev.hookstudio.text.InputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The fixes for a probe's gaps. Each was tried, so what it closes is no guess.
 *
 * @param all the rules first, since a rule is the smaller change
 */
public record GapFixes(List<GapFix> all) {
    public static final GapFixes NONE = new GapFixes(List.of());

    /** Tries a protection for each subject that has a group which no rule closes. The drafts stay as they are. */
    public static GapFixes find(List<Probe.Tried> tried, Drafts drafts, Places places, HandlerRunner.Factory runners)
            throws InterruptedException {
        List<GapFix> fixes = new ArrayList<>();
        ClosingRule.of(tried, places).forEach(rule -> fixes.add(new GapFix.RuleFix(rule)));
        List<Probe.Tried> open = tried.stream()
                .filter(one -> one.isGap() && !one.variant().mustPass())
                .toList();
        List<ProbeSubject> subjects = GapGroup.of(open).stream()
                .filter(group -> fixes.stream()
                        .noneMatch(rule -> rule.closedIn(group) == group.gaps().size()))
                .map(GapGroup::subject)
                .distinct()
                .toList();
        for (ProbeSubject subject : subjects) {
            Optional<Protection> protection = subject.protection(places);
            Drafts trial = drafts.copy();
            if (protection.isPresent() && draft(protection.get(), trial, places)) {
                List<Probe.Tried> gaps = open.stream()
                        .filter(gap -> gap.subject().equals(subject))
                        .toList();
                var bench = new Bench(Configuration.load(places, trial.overlay()), runners);
                fixes.add(new GapFix.ProtectionFix(protection.get(), denied(gaps, bench)));
            }
        }
        return new GapFixes(fixes);
    }

    /** The one fix for a group: the first of those that close most of it. */
    public Optional<GapFix> of(GapGroup group) {
        return all.stream()
                .filter(fix -> fix.closedIn(group) > 0)
                .sorted(Comparator.comparingLong(fix -> -fix.closedIn(group)))
                .findFirst();
    }

    public Optional<GapFix> ruleThatCloses(Probe.Tried gap) {
        return all.stream()
                .filter(fix -> fix instanceof GapFix.RuleFix && fix.closes().contains(gap))
                .findFirst();
    }

    /** False if the words cannot be a protection, or the files that it goes into cannot be edited. */
    private static boolean draft(Protection protection, Drafts drafts, Places places) {
        try {
            drafts.change(step -> Protections.of(Layer.PROJECT, places).add(step, protection));
            return true;
        } catch (InputException notOffered) {
            return false;
        }
    }

    private static List<Probe.Tried> denied(List<Probe.Tried> gaps, Bench bench) throws InterruptedException {
        List<Trace> traces = bench.runAll(gaps.stream().map(Probe.Tried::trial).toList());
        return IntStream.range(0, gaps.size())
                .filter(at -> Probe.isDenied(traces.get(at)))
                .mapToObj(gaps::get)
                .toList();
    }
}
