package dev.hookstudio.ui.bench;

import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the user does to cases. Each is a draft and one step of undo, like any other edit. */
final class CaseEdits {
    /** A case that has no file yet. */
    record NewCase(String name, Trial trial, Expectation expect) {}

    private final Studio studio;
    private final CasesViewModel cases;

    /** Files of new cases. The snapshot lists them only a moment later, so the next case could pick the same name. */
    private final Set<Path> taken = new HashSet<>();

    CaseEdits(Studio studio, CasesViewModel cases) {
        this.studio = studio;
        this.cases = cases;
    }

    /** A case that is named after its call. */
    NewCase row(Trial trial, boolean denied) {
        return new NewCase(nameOf(trial), trial, Expectation.stopping(trial.event(), denied));
    }

    /** Adds a case for each line. False, with a message, if a line cannot be read. */
    boolean addLines(String text, boolean denied, Consumer<Path> added) {
        return studio.attempt(() -> addNew(
                CallLines.read(text, studio.places()).stream().map(event -> row(Trial.of(event), denied)), added));
    }

    /** Skips calls that are already in the list. The action gets the last new case's file. */
    void addNew(Stream<NewCase> offered, Consumer<Path> added) {
        List<NewCase> planned = offered.toList();
        Set<Trial> known = new HashSet<>(cases.trials(row -> true));
        List<NewCase> fresh =
                planned.stream().filter(one -> known.add(one.trial())).toList();
        if (fresh.size() < planned.size()) {
            studio.tell("The list already has "
                    + (planned.size() == 1 ? "that call." : planned.size() - fresh.size() + " of those calls."));
        }
        if (!fresh.isEmpty()) {
            add(fresh, added);
        }
    }

    void duplicate(SavedCase saved, Consumer<Path> added) {
        add(List.of(new NewCase(saved.name() + " (copy)", saved.trial(), saved.expect())), added);
    }

    /** A case's name once it holds another call: one that was named after its call is renamed. */
    String nameAfterChange(SavedCase saved, Trial other) {
        return saved.name().equals(nameOf(saved.trial())) ? nameOf(other) : saved.name();
    }

    void change(SavedCase saved) {
        cases.enableAutoRun();
        CaseFiles files = files();
        studio.editInBackground(step -> files.draft(step, saved), () -> {});
    }

    void delete(Path file) {
        studio.editInBackground(step -> step.delete(file), () -> {});
    }

    List<Draft> unsaved() {
        Path folder = files().folder();
        return studio.drafts().all().stream()
                .filter(draft -> draft.file().startsWith(folder))
                .toList();
    }

    /** Leaves all other drafts unsaved. */
    void saveAll() {
        List<Draft> drafts = unsaved();
        studio.save(drafts, () -> studio.tell("Saved " + Words.count(drafts.size(), "case") + "."));
    }

    /** Writes a case to disk at once, as a new file or over an existing case. */
    void save(@Nullable Path replaced, String name, Trial trial, String expectations, Consumer<Path> then) {
        cases.enableAutoRun();
        CaseFiles files = files();
        BackgroundJobs.Task<SavedCase> prepare = () -> {
            var expect = new Expectation(Json.parse(expectations));
            return new SavedCase(replaced != null ? replaced : reserve(files, name), name, trial, expect);
        };
        studio.work().start(prepare, made -> {
            String file = studio.places().show(made.file());
            studio.editAndSave(step -> files.draft(step, made), saved -> {
                studio.tell(saved ? "Saved " + file : file + " has other unsaved changes. Save it to keep the case.");
                then.accept(made.file());
            });
        });
    }

    private void add(List<NewCase> planned, Consumer<Path> added) {
        cases.enableAutoRun();
        CaseFiles files = files();
        BackgroundJobs.Task<List<SavedCase>> prepare = () -> planned.stream()
                .map(one -> new SavedCase(reserve(files, one.name()), one.name(), one.trial(), one.expect()))
                .toList();
        studio.work().start(prepare, made -> {
            Runnable select = () -> added.accept(made.get(made.size() - 1).file());
            studio.editInBackground(
                    step -> made.forEach(saved -> files.draft(step, saved)), () -> studio.whenFresh(select));
        });
    }

    private synchronized Path reserve(CaseFiles files, String name) {
        Path file = files.newFile(name, taken);
        taken.add(file);
        return file;
    }

    private String nameOf(Trial trial) {
        return Words.brief(CallLines.show(trial.event(), studio.places()), 120);
    }

    private CaseFiles files() {
        return new CaseFiles(studio.config().view());
    }
}
