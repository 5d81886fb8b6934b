package dev.hookstudio.ui.replay;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.corpus.Corpus;
import dev.hookstudio.recording.corpus.CorpusUpdate;
import dev.hookstudio.recording.library.RecordingLibrary;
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
        Places places = studio.places();
        RecordingLibrary library = studio.recordings().library();
        BackgroundJobs.Task<Runnable> job = () -> {
            try {
                CorpusUpdate result = CorpusUpdate.of(
                        places, drafts.text(Corpus.fileOf(places)).orElse(""), library.history(), skipped -> {});
                return () -> show.accept(result);
            } catch (InputException e) {
                return () -> studio.tell(String.valueOf(e.getMessage()));
            }
        };
        studio.work().start("Reading the history", job, Runnable::run);
    }

    void write(CorpusUpdate shown, Runnable then) {
        studio.editAndSave(shown::write, saved -> {
            studio.tell(
                    saved
                            ? "Wrote " + studio.places().show(shown.file())
                                    + ". Commit it, and every clone can replay it."
                            : "The calls are added to your draft of the corpus. Save it to make it so.");
            then.run();
        });
    }

    void draftWorkflow(String source, Consumer<Path> show) {
        Consumer<Workflow> draft = workflow ->
                studio.editInBackground(step -> workflow.draft(step, source), () -> show.accept(workflow.file()));
        studio.work().start(() -> Workflow.of(studio.places().project()), draft);
    }
}
