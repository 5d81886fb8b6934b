package dev.hookstudio.ui.layers.add;

import dev.hookstudio.config.FileView;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.Protection.Guarded;
import dev.hookstudio.protect.Limits;
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.protect.ProtectionScript;
import dev.hookstudio.protect.Protections;
import dev.hookstudio.recording.library.RecordingLibrary;
import dev.hookstudio.replay.insights.PastCall;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The protection that is being written, what it would stop, and the list of those that exist. */
final class ProtectViewModel {
    static final List<Layer> AUDIENCES = List.of(Layer.PROJECT, Layer.LOCAL, Layer.USER);

    /** A row of one of the lists. */
    record ListedProtection(ProtectionFile list, Protection protection) {}

    final ObjectProperty<Guarded> kind = new SimpleObjectProperty<>(Guarded.COMMAND);

    /** One a line. */
    final StringProperty subjects = new SimpleStringProperty("");

    final StringProperty message = new SimpleStringProperty("");
    final BooleanProperty ask = new SimpleBooleanProperty();
    final BooleanProperty strict = new SimpleBooleanProperty();
    final ObjectProperty<Layer> audience = new SimpleObjectProperty<>(Layer.PROJECT);

    /** The row that the form changes; null while it makes a new one. */
    final ObjectProperty<@Nullable ListedProtection> edited = new SimpleObjectProperty<>();

    /** What the form says; null while it is empty or has a {@link #problem}. */
    final ObjectProperty<@Nullable Protection> protection = new SimpleObjectProperty<>();

    final StringProperty problem = new SimpleStringProperty("");

    /** What is added beside the row, and what cannot be covered. */
    final StringProperty notes = new SimpleStringProperty("");

    /** Each is null until {@link #prove} has its answer. */
    final ObjectProperty<ProtectionProof.@Nullable ProofLine> probed = new SimpleObjectProperty<>();

    final ObjectProperty<ProtectionProof.@Nullable ProofLine> history = new SimpleObjectProperty<>();

    /** The share of the spellings that has been tried. */
    final DoubleProperty progress = new SimpleDoubleProperty();

    final ObservableList<ListedProtection> listed = FXCollections.observableArrayList();
    final StringProperty listProblems = new SimpleStringProperty("");

    private final Studio studio;
    private final BackgroundJobs.LatestJob proving;
    private final BackgroundJobs.LatestJob listing;
    private volatile @Nullable List<PastCall> pastCalls;

    ProtectViewModel(Studio studio, Layer preferred) {
        this.studio = studio;
        this.proving = studio.work().latest();
        this.listing = studio.work().latest();
        audience.set(AUDIENCES.contains(preferred) ? preferred : Layer.PROJECT);
        kind.subscribe((old, now) -> strict.set(false));
        Stream.of(kind, subjects, message, ask, strict, audience, edited)
                .forEach(input -> input.subscribe((old, now) -> readForm()));
        readLists();
    }

    void fill(Protection shown) {
        kind.set(shown.kind());
        subjects.set(String.join("\n", shown.subjects()));
        message.set(shown.message());
        ask.set(shown.ask());
        strict.set(shown.strict());
    }

    /** Shows a row in the form, or with null an empty form. */
    void edit(@Nullable ListedProtection row) {
        edited.set(row);
        fill(row == null ? Protection.of(kind.get(), "") : row.protection());
        if (row != null) {
            audience.set(row.list().settings().layer());
        }
    }

    /** Drafts the form's protection, in place of the row that it was opened from. */
    void add() {
        Protection wanted = protection.get();
        ListedProtection old = edited.get();
        Protections target = target();
        if (wanted == null) {
            return;
        }
        boolean replaces = old != null
                && !(old.list().equals(target.list()) && old.protection().hasSameSubjects(wanted));
        studio.editInBackground(
                step -> {
                    if (old != null && replaces) {
                        new Protections(old.list(), studio.places()).remove(step, old.protection());
                    }
                    target.add(step, wanted);
                },
                () -> {
                    studio.selection()
                            .select(
                                    target.list().settings(),
                                    handler -> handler.target().contains(ProtectionScript.NAME));
                    studio.tell(
                            "Drafted the protection of " + wanted.title() + ", with its cases. Save to switch it on.");
                });
    }

    void remove(ListedProtection row) {
        studio.editInBackground(
                step -> new Protections(row.list(), studio.places()).remove(step, row.protection()), () -> {
                    if (row.equals(edited.get())) {
                        edit(null);
                    }
                    readLists();
                });
    }

    /** Runs the probe and then the history through the form's protection. */
    void prove() {
        Protection tried = protection.get();
        if (tried == null) {
            return;
        }
        Runners runners = studio.runOptions().runners();
        Protections target = target();
        BackgroundJobs.Task<ProtectionProof> prepare =
                () -> ProtectionProof.of(tried, target, studio.services().home(), runners);
        proving.start(
                prepare,
                proof -> proving.start(
                        () -> proof.probe(share -> studio.work().onUi(() -> progress.set(share))), found -> {
                            probed.set(found);
                            proving.start(() -> proof.history(pastCalls()), history::set);
                        }));
    }

    void stopProving() {
        proving.cancel();
    }

    private List<PastCall> pastCalls() throws InterruptedException {
        List<PastCall> calls = pastCalls;
        if (calls == null) {
            RecordingLibrary library = studio.recordings().library();
            calls = library.files().isEmpty() ? List.of() : PastCall.in(library.all(), studio.config());
            pastCalls = calls;
        }
        return calls;
    }

    private Protections target() {
        ListedProtection row = edited.get();
        return row != null && row.list().settings().layer() == audience.get()
                ? new Protections(row.list(), studio.places())
                : Protections.of(audience.get(), studio.places());
    }

    private void readForm() {
        List<String> lines =
                subjects.get().lines().filter(line -> !line.isBlank()).toList();
        List<String> except = Optional.ofNullable(edited.get())
                .filter(row -> kind.get() == Guarded.PATH)
                .map(row -> row.protection().except())
                .orElse(List.of());
        Protection typed = null;
        problem.set("");
        try {
            if (!lines.isEmpty()) {
                typed = new Protection(kind.get(), lines, message.get(), ask.get(), strict.get(), except)
                        .checked(studio.places());
            }
        } catch (InputException e) {
            problem.set(e.getMessage());
        }
        notes.set(typed == null ? "" : notes(typed));
        if (typed == null || !typed.equals(protection.get())) {
            proving.cancel();
            progress.set(0);
            probed.set(null);
            history.set(null);
            protection.set(typed);
        }
    }

    private String notes(Protection typed) {
        List<String> rules = target().rules(typed);
        return Limits.of(typed)
                + (typed.except().isEmpty() ? "" : "\nLeft out: " + String.join(", ", typed.except()) + ".")
                + (rules.isEmpty() ? "" : "\nAlso denied by rule: " + Words.brief(String.join(", ", rules), 160) + ".");
    }

    private void readLists() {
        record Lists(List<ListedProtection> rows, List<String> problems) {}
        var view = new FileView(studio.places(), studio.drafts().overlay());
        BackgroundJobs.Task<Lists> read = () -> {
            var found = new Lists(new ArrayList<>(), new ArrayList<>());
            for (ProtectionFile list : ProtectionFile.all(view)) {
                try {
                    list.read(view).forEach(row -> found.rows().add(new ListedProtection(list, row)));
                } catch (InputException e) {
                    found.problems().add(e.getMessage() + ". Calls are denied until it is mended.");
                }
            }
            return found;
        };
        listing.start(read, found -> {
            listed.setAll(found.rows());
            listProblems.set(String.join("\n", found.problems()));
        });
    }
}
