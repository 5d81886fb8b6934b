package dev.hookstudio.ui.replay;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.corpus.CorpusBuilder;
import dev.hookstudio.corpus.CorpusUpdate;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.recording.corpus.Corpus;
import dev.hookstudio.recording.library.RecordingLibrary;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.templates.Workflow;
import dev.hookstudio.text.InputException;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Prepares the two files that a gate on pull requests needs: the corpus and the workflow. */
record GateViewModel(Studio studio) {
    /** Works out what would be added to the corpus, without writing it. */
    void previewCorpus(Consumer<CorpusUpdate> show) {
        Drafts drafts = studio.drafts().copy();
        Configuration config = studio.config();
        Runners runners = studio.runOptions().runners();
        RecordingLibrary library = studio.recordings().library();
        BackgroundJobs.Task<Runnable> job = () -> {
            try {
                var running = new Replay.RunSettings(runners.orUnanswered(), CannedAnswers.NONE);
                String before = drafts.text(Corpus.fileOf(config.places())).orElse("");
                CorpusUpdate result = CorpusBuilder.build(
                        config, before, library.history(), running, CorpusBuilder.BuildListener.NONE);
                return () -> show.accept(result);
            } catch (InputException e) {
                return () -> studio.tell(String.valueOf(e.getMessage()));
            }
        };
        studio.work().start("Trying the history on the hooks", job, Runnable::run);
    }

    void write(CorpusUpdate shown, Runnable then) {
        studio.editAndSave(shown::write, saved -> {
            studio.tell(
                    saved
                            ? "Wrote " + studio.places().show(shown.file())
                                    + ". Commit it, and every clone can replay it."
                            : "The events are added to your draft of the corpus. Save it to make it so.");
            then.run();
        });
    }

    void draftWorkflow(String source, Consumer<Path> show) {
        Consumer<Workflow> draft = workflow ->
                studio.editInBackground(step -> workflow.draft(step, source), () -> show.accept(workflow.file()));
        studio.work().start(() -> Workflow.of(studio.places().project()), draft);
    }
}
