package dev.hookstudio.replay;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.Fault;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.SkipListener;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.recording.corpus.Corpus;
import dev.hookstudio.replay.compare.HooksVersion;
import dev.hookstudio.replay.diff.VersionDiff;
import dev.hookstudio.replay.gate.StepJudge;
import dev.hookstudio.replay.git.OlderVersion;
import dev.hookstudio.text.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The version that a replay is compared with, and what differs from it.
 *
 * @param gaps what could not be read of one of the two versions, each as a clause
 */
record OlderSide(OlderVersion files, StepJudge judge, List<String> gaps) {
    static OlderSide of(OlderVersion files, Configuration then, HooksVersion current) {
        List<String> gaps = new ArrayList<>(files.gaps());
        List<String> before = then.troubles();
        List<String> now = current.config().troubles();
        // An entry that Claude Code ignores is compared as ignored, so fixing it is a change and not a gap.
        then.troubles(fault -> fault.loss() != Fault.Loss.ENTRY && fault.loss() != Fault.Loss.KEY).stream()
                .filter(problem -> !now.contains(problem))
                .forEach(problem -> gaps.add("in the older version, " + problem));
        now.stream().filter(problem -> !before.contains(problem)).forEach(gaps::add);
        var diff = new VersionDiff(then, current.config());
        diff.files()
                .otherProjects()
                .forEach(name ->
                        gaps.add("the project in " + name + ", whose .claude differs too. Compare it with --project"));
        var judge = new StepJudge(diff, new HooksVersion(then), current);
        return new OlderSide(files, judge, List.copyOf(gaps));
    }

    /**
     * Adds this version's corpus to the project's own recordings, or to its corpus if that was named. So a pull request
     * cannot delete the lines that would show what it does.
     */
    Recording withCorpus(Recording recording, SkipListener skips) {
        FileView view = judge.older().config().view();
        Path corpus = Corpus.fileOf(view.places());
        boolean wanted = recording.overlapping()
                || recording.paths().stream()
                        .anyMatch(path -> path.toAbsolutePath().normalize().equals(corpus));
        Path older = view.onDisk(corpus);
        if (!wanted || !view.isFile(corpus) || older.equals(corpus)) {
            return recording;
        }
        try {
            Corpus.read(older);
        } catch (InputException broken) {
            skips.skipped(new UnreadableRecord(corpus, 0, "its older version cannot be read"));
            return recording;
        }
        return new Recording(
                Stream.concat(recording.paths().stream(), Stream.of(older)).toList(), recording.overlapping());
    }
}
