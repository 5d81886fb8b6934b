package dev.hookstudio.replay.gate;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.model.Layer;
import dev.hookstudio.recording.SkipListener;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.diff.FileDiff;
import dev.hookstudio.replay.diff.HandlerPair;
import dev.hookstudio.replay.diff.ProtectionCalls;
import dev.hookstudio.replay.diff.VersionDiff;
import dev.hookstudio.replay.gate.GateItem.Differing;
import dev.hookstudio.replay.gate.GateItem.Judgement;
import dev.hookstudio.replay.git.OlderVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the evidence of one comparison, and classes each difference by it. One thread uses it. */
public final class Gate {
    /** Runs an event that no recording holds on both versions. */
    public interface TrialPlayer {
        /**
         * Empty if the event is left out of this comparison.
         *
         * @param origin where it is from, in a few words
         */
        Optional<ReplayStep> play(Trial trial, Path file, String origin) throws InterruptedException;
    }

    private final VersionDiff diff;
    private final OlderVersion older;
    private final CannedAnswers assumed;
    private final Map<HandlerPair, HandlerEvidence> handlers = new LinkedHashMap<>();
    private final List<SettingEvidence> settings;
    private final ChangeCount unexplained = new ChangeCount();
    private Optional<String> lostEvidence = Optional.empty();

    public Gate(VersionDiff diff, OlderVersion older, CannedAnswers assumed) {
        this.diff = diff;
        this.older = older;
        this.assumed = assumed;
        diff.handlers().forEach(pair -> handlers.put(pair, new HandlerEvidence(pair, diff.files())));
        this.settings = diff.settings().stream().map(SettingEvidence::new).toList();
    }

    public void add(ReplayStep step) {
        add(step, assumed);
    }

    /** Passes on what cannot be read, and notes it: it might have shown a change. */
    public SkipListener watching(SkipListener skips) {
        return new SkipListener() {
            @Override
            public void skipped(UnreadableRecord record) {
                lose("a record of " + record.file().getFileName());
                skips.skipped(record);
            }

            @Override
            public void ignored(String why) {
                skips.ignored(why);
            }
        };
    }

    /** Tries the saved cases of both versions, and then calls for each changed protection, and for each rule or mode that has shown no change. */
    public void tryMore(TrialPlayer player) throws InterruptedException {
        Set<Trial> tried = new HashSet<>();
        for (SavedCase saved : cases()) {
            if (tried.add(saved.trial())) {
                Trial trial = saved.trial().answeredBy(assumed);
                player.play(trial, saved.file(), "the case " + saved.name())
                        .ifPresent(step -> add(step, trial.answers()));
            }
        }
        for (SavedCase made : ProtectionCalls.of(diff)) {
            if (tried.add(made.trial())) {
                player.play(made.trial().answeredBy(assumed), made.file(), "a call for a changed protection")
                        .ifPresent(this::add);
            }
        }
        for (SettingEvidence setting : settings) {
            for (Trial trial : setting.wanted()) {
                player.play(trial.answeredBy(assumed), setting.file(), setting.origin())
                        .ifPresent(step -> {
                            add(step);
                            setting.addOwnCall(step);
                        });
            }
        }
    }

    /** Unless the evidence is {@code whole}, it has only the changes: a part cannot show what is untested. */
    public GateResult result(boolean whole) throws InterruptedException {
        List<GateItem> items = new ArrayList<>();
        for (Map.Entry<HandlerPair, HandlerEvidence> handler : handlers.entrySet()) {
            if (handler.getKey().isPlacedToDecide()) {
                noteMissingOlder(handler.getKey(), handler.getValue());
            }
            handler.getValue().item(lostEvidence).ifPresent(items::add);
        }
        settings.forEach(setting -> items.add(setting.item()));
        unexplained.judgement().map(this::rest).ifPresent(items::add);
        var accepted = new AcceptedFile(diff.older(), diff.current());
        return new GateResult(
                items.stream()
                        .filter(item -> whole || item.isChange())
                        .map(accepted::applyTo)
                        .sorted(Comparator.comparing(GateItem::kind))
                        .toList(),
                ignoredSettings(),
                !older.equals(OlderVersion.SAVED),
                accepted);
    }

    private void add(ReplayStep step, CannedAnswers answers) {
        boolean explained = false;
        for (PairRuns runs : PairRuns.of(diff, step.before().orElseThrow(), step.trace())) {
            explained |= requireNonNull(handlers.get(runs.pair())).add(runs, step, answers);
        }
        if (step.change().isSure()) {
            for (SettingEvidence setting : settings) {
                explained |= setting.addChange(step);
            }
            // A switch is untested and accepted as a whole, with the events that it changes.
            if (!explained
                    && diff.settings().stream()
                            .noneMatch(setting -> setting.calls().isEmpty())) {
                unexplained.add(step);
            }
        }
    }

    private void lose(String evidence) {
        lostEvidence = lostEvidence.or(() -> Optional.of(evidence));
    }

    private List<SavedCase> cases() {
        List<CaseFile> current = new CaseFiles(diff.current().view()).readAll();
        current.stream()
                .filter(file -> file.readable().isEmpty())
                .forEach(file -> lose("the case " + diff.files().name(file.file())));
        return Stream.concat(current.stream(), new CaseFiles(diff.older().view()).readAll().stream())
                .flatMap(file -> file.readable().stream())
                .toList();
    }

    /** A build may come from any file but prose. A handler of the user's own is no part of what is compared. */
    private void noteMissingOlder(HandlerPair pair, HandlerEvidence evidence) throws InterruptedException {
        FileDiff files = diff.files();
        older.movedSubmodules().forEach((submodule, commits) -> {
            if (pair.loaded().stream().anyMatch(file -> file.startsWith(submodule))) {
                String why = "The older commit of the submodule " + files.name(submodule) + " is not here";
                evidence.lacksOlder(
                        files.name(submodule), commits, Judgement.untested(why, "Check it out and fetch it"));
            }
        });
        if (older.couldHold(pair.handler().source().file())) {
            String why = "Both versions ran with the packages that are installed today";
            String remedy = "Install the older version's in another folder, and compare with that folder";
            pair.packages()
                    .forEach((name, versions) -> evidence.lacksOlder(name, versions, Judgement.untested(why, remedy)));
        }
        for (Path program : pair.programs()) {
            Optional<String> sources = older.ignores(program)
                            && older.couldHold(pair.handler().source().file())
                    ? files.ofAllCode()
                    : Optional.empty();
            if (sources.isPresent()) {
                String why =
                        "It starts from " + files.name(program) + ", which git ignores, so it has no older version";
                String remedy = "Build the older version in another folder, and compare with that folder";
                evidence.lacksOlder("what it may be built from", sources.get(), Judgement.untested(why, remedy));
                return;
            }
        }
    }

    private GateItem rest(Judgement judgement) {
        Path settingsFile = diff.current().places().settings(Layer.PROJECT);
        Map<String, String> parts = new LinkedHashMap<>(diff.files()
                .among(diff.current().files().stream().map(HookFile::path).toList()));
        diff.files().ofAllCode().ifPresent(all -> parts.put("the project's files", all));
        return new GateItem(
                new Differing("The project", "differs", settingsFile, 1, parts), judgement, Optional.empty());
    }

    private List<String> ignoredSettings() throws InterruptedException {
        List<String> names = new ArrayList<>();
        for (HookFile file : diff.older().files()) {
            if (file.exists() && file.source().layer().isSettings() && older.ignores(file.path())) {
                names.add(diff.files().name(file.path()));
            }
        }
        return names;
    }
}
