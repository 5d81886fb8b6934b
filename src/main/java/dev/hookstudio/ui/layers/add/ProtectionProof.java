package dev.hookstudio.ui.layers.add;

import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.probe.Probe;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Protection;
import dev.hookstudio.protect.ProtectionScript;
import dev.hookstudio.protect.Protections;
import dev.hookstudio.replay.insights.PastCall;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Tone;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/**
 * Tries a protection before it is added. It runs alone, so that no other hook is started or takes the credit.
 *
 * @param denying the protection, made to deny if it asks: the probe knows only denials
 * @param obstacle why no handler can be run, if so
 */
record ProtectionProof(Protection denying, boolean asks, Protections target, Bench bench, Optional<String> obstacle) {
    private static final int MAX_PAST_CALLS = 200;

    /** A sentence, and the calls that it is about. */
    record ProofLine(Tone tone, String headline, List<String> calls) {}

    static ProtectionProof of(Protection tried, Protections target, StudioHome home, Runners runners)
            throws InterruptedException {
        var denying =
                new Protection(tried.kind(), tried.subjects(), tried.message(), false, tried.strict(), tried.except());
        Path settings = target.list().settings().file();
        Protections alone = Protections.of(target.list().settings().layer(), target.places());
        var drafts = new Drafts(target.places(), home);
        drafts.change(step -> {
            step.write(settings, "{}\n");
            step.write(alone.list().path(), "{\"version\": 1}\n");
            if (tried.ask()) {
                alone.list().put(step, denying);
                ProtectionScript.install(step, alone.list(), target.places());
            } else {
                alone.add(step, tried);
            }
        });
        Configuration config = Configuration.load(target.places(), drafts.overlay())
                .without(source -> !source.file().equals(settings));
        return new ProtectionProof(denying, tried.ask(), alone, new Bench(config, runners), runners.whyNoneCanRun());
    }

    ProofLine probe(DoubleConsumer progress) throws InterruptedException {
        if (obstacle.isPresent()) {
            return new ProofLine(Tone.UNKNOWN, "Not tried. " + obstacle.get(), List.of());
        }
        List<Probe.Tried> tried =
                new Probe(bench, target.places()).run(Probe.origins(target.cases(denying).all().stream()), progress);
        List<Probe.Tried> forms =
                tried.stream().filter(one -> !one.variant().mustPass()).toList();
        long stopped = forms.stream()
                .filter(one -> one.callVerdict() == CallVerdict.DENIED)
                .count();
        List<String> gaps = tried.stream()
                .filter(Probe.Tried::isGap)
                .map(one -> (one.variant().mustPass() ? "also stops: " : "misses: ")
                        + shown(one.variant().event()))
                .toList();
        // Without jq the script denies everything, which would look like a full score.
        if (tried.stream().anyMatch(one -> one.trace().reason().contains("needs jq"))) {
            return new ProofLine(
                    Tone.ERROR, "It needs jq, which is not installed. Until then it denies every call.", List.of());
        }
        return new ProofLine(
                gaps.isEmpty() ? Tone.ALLOW : Tone.UNKNOWN,
                "Stops " + stopped + " of " + Words.count(forms.size(), "spelling") + ".",
                gaps);
    }

    /** Each call costs a run of the script, so only the likeliest are tried. */
    ProofLine history(List<PastCall> all) throws InterruptedException {
        if (obstacle.isPresent() || all.isEmpty()) {
            return new ProofLine(Tone.NONE, all.isEmpty() ? "This project has no history yet." : "", List.of());
        }
        List<String> clues = clues();
        List<PastCall> likeliest = all.stream()
                .sorted(Comparator.comparingLong(call -> -clues.stream()
                        .filter(call.event().subject().toLowerCase(Locale.ROOT)::contains)
                        .count()))
                .limit(MAX_PAST_CALLS)
                .toList();
        List<Trace> traces = bench.runAll(
                likeliest.stream().map(call -> Trial.of(call.event())).toList());
        List<String> calls = new ArrayList<>();
        int times = 0;
        for (int i = 0; i < traces.size(); i++) {
            if (Probe.isDenied(traces.get(i))) {
                PastCall call = likeliest.get(i);
                times += call.times();
                calls.add(shown(call.event()) + (call.times() > 1 ? "  ×" + call.times() : ""));
            }
        }
        String headline = "In your history: " + (times == 0 ? "no call" : Words.count(times, "call"))
                + (asks ? " would ask." : " would be denied.")
                + (all.size() > MAX_PAST_CALLS
                        ? " Tried: the " + MAX_PAST_CALLS + " likeliest of " + all.size() + " distinct calls."
                        : "");
        return new ProofLine(times == 0 ? Tone.NONE : asks ? Tone.ASK : Tone.BLOCK, headline, calls);
    }

    private List<String> clues() {
        Stream<String> usual = denying.kind() == Protection.Guarded.BRANCH
                ? Stream.of("git push", "git branch", "git commit", " -f", "--force")
                : Stream.empty();
        return Stream.concat(
                        usual,
                        denying.subjects().stream()
                                .flatMap(subject -> Stream.of(
                                        subject.toLowerCase(Locale.ROOT).split("[ /*?]+"))))
                .distinct()
                .toList();
    }

    private String shown(HookEvent call) {
        String subject = call.subject().replace(target.places().project() + "/", "");
        return Words.printable(Words.brief((call.tool().equals("Bash") ? "" : call.tool() + " ") + subject, 200));
    }
}
