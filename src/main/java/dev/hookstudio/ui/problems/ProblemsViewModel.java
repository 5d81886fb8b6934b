package dev.hookstudio.ui.problems;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.lint.Ignores;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.fix.FixPreview;
import dev.hookstudio.lint.fix.SafeFixes;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableSet;
import javafx.collections.SetChangeListener;

/** The findings that the Problems screen lists, the selected one with its fix, and what can be done about them. */
final class ProblemsViewModel {
    enum Grouping {
        FILE,
        CHECK,
        SEVERITY
    }

    /** Why the list is empty, if it is. */
    enum Emptiness {
        NOT_EMPTY,
        SOUND,
        UNCHECKED,
        FILTERED
    }

    /**
     * A line of the list.
     *
     * @param rule the permission rule that the finding is about, since its message does not quote it; empty if none
     * @param heading empty unless the finding is the first of its group
     */
    record ListedFinding(Finding finding, String rule, String heading, boolean ignored) {}

    private record FileSpan(Path file, Span span) {}

    record PlannedFixes(SafeFixes fixes, int revision) {}

    final ObservableSet<Severity> severities = FXCollections.observableSet(EnumSet.allOf(Severity.class));
    final BooleanProperty showIgnored = new SimpleBooleanProperty();
    final ObjectProperty<Grouping> grouping = new SimpleObjectProperty<>(Grouping.FILE);
    final StringProperty filter = new SimpleStringProperty("");
    final ObjectProperty<List<ListedFinding>> listed = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Optional<ListedFinding>> selected = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Emptiness> emptiness = new SimpleObjectProperty<>(Emptiness.NOT_EMPTY);

    /** The diff of the selected finding's fix; empty until it is known. */
    final StringProperty preview = new SimpleStringProperty("");

    private final Studio studio;
    private final BackgroundJobs.LatestJob previews;
    private final BackgroundJobs.LatestJob safeFixes;

    ProblemsViewModel(Studio studio) {
        this.studio = studio;
        this.previews = studio.work().latest();
        this.safeFixes = studio.work().latest();
        severities.addListener((SetChangeListener<Severity>) change -> update());
        Stream.of(filter, grouping, showIgnored, studio.snapshot())
                .forEach(value -> value.addListener((observable, old, now) -> update()));
        update();
    }

    /** The selected finding's place in the list, or -1. */
    int selectedIndex() {
        return selected.get().map(listed.get()::indexOf).orElse(-1);
    }

    void select(int index) {
        Optional<ListedFinding> next =
                listed.get().stream().skip(Math.max(0, index)).findFirst();
        if (next.isEmpty() || !isSelected(next.get())) {
            preview.set("");
        }
        selected.set(next);
        previews.cancel();
        Configuration config = studio.config();
        next.map(one -> one.finding().fix())
                .ifPresent(fix -> previews.start(() -> previewOf(fix, config), preview::set));
    }

    void applyFix() {
        selected.get()
                .map(one -> one.finding().fix())
                .ifPresent(fix ->
                        studio.editInBackground(fix.change(), () -> studio.tell("Applied as a draft: " + fix.title())));
    }

    void ignore(Finding finding, String reason) {
        studio.editInBackground(step -> Ignores.add(step, studio.places(), finding, reason), () -> {});
    }

    void stopIgnoring(Finding finding) {
        studio.editInBackground(step -> Ignores.remove(step, studio.places(), finding), () -> {});
    }

    boolean hasSafeFixes() {
        return studio.snapshot().get().findings().stream()
                .map(Finding::fix)
                .anyMatch(fix -> fix != null && fix.certain());
    }

    /** Computes the fixes without applying them. */
    void planSafeFixes(Consumer<PlannedFixes> then) {
        Drafts copy = studio.drafts().copy();
        int revision = studio.revision().get();
        safeFixes.start(
                "Finding safe fixes",
                () -> new PlannedFixes(SafeFixes.of(copy, studio.places(), Linter.ofThisSystem()), revision),
                then);
    }

    /** If the drafts have changed since the plan, nothing is applied: that would undo the change. */
    void apply(PlannedFixes plan) {
        if (plan.revision() != studio.revision().get()) {
            studio.tell("The files changed after the fixes were worked out, so none was applied. Try again.");
        } else if (studio.withDrafts(plan.fixes()::applyTo)) {
            studio.tell(Words.count(plan.fixes().made().size(), "problem")
                    + " fixed, as drafts. One Undo takes them all back.");
        }
    }

    /** The selection stays with its finding, wherever that moves. If it is gone, the one that took its place is selected. */
    private void update() {
        int was = selectedIndex();
        int line = selected.get().map(one -> one.finding().line()).orElse(0);
        List<ListedFinding> now = list();
        int same = IntStream.range(0, now.size())
                .filter(i -> isSelected(now.get(i)))
                .boxed()
                .min(Comparator.comparing(
                                (Integer i) -> Math.abs(now.get(i).finding().line() - line))
                        .thenComparing(i -> Math.abs(i - was)))
                .orElse(Math.min(was, now.size() - 1));
        listed.set(now);
        select(same);
        Snapshot snapshot = studio.snapshot().get();
        emptiness.set(
                !now.isEmpty()
                        ? Emptiness.NOT_EMPTY
                        : showIgnored.get() || !snapshot.findings().isEmpty()
                                ? Emptiness.FILTERED
                                : snapshot.readErrors().isEmpty() ? Emptiness.SOUND : Emptiness.UNCHECKED);
    }

    /** Ignores the line, which may differ from one snapshot to the next. */
    private boolean isSelected(ListedFinding other) {
        Finding finding = other.finding();
        return selected.get()
                .map(ListedFinding::finding)
                .filter(own -> own.check().equals(finding.check())
                        && own.file().equals(finding.file())
                        && own.message().equals(finding.message()))
                .isPresent();
    }

    private List<ListedFinding> list() {
        Linter.Report report = studio.snapshot().get().lint();
        String wanted = filter.get().strip().toLowerCase(Locale.ROOT);
        Map<FileSpan, PermissionRule> rules = studio.config().effective().permissions().rules().stream()
                .collect(Collectors.toMap(
                        rule -> new FileSpan(rule.source().file(), rule.span()),
                        rule -> rule,
                        (first, later) -> first));
        Function<Finding, String> ruleOf =
                finding -> Optional.ofNullable(rules.get(new FileSpan(finding.file(), finding.span())))
                        .map(PermissionRule::shown)
                        .orElse("");
        Map<String, List<Finding>> groups = (showIgnored.get() ? report.ignored() : report.findings())
                .stream()
                        .filter(finding -> severities.contains(finding.severity()))
                        .filter(finding -> String.join(
                                        " ",
                                        finding.message(),
                                        ruleOf.apply(finding),
                                        finding.id(),
                                        studio.places().show(finding.file()))
                                .toLowerCase(Locale.ROOT)
                                .contains(wanted))
                        .sorted(Comparator.comparing(Finding::severity))
                        .collect(Collectors.groupingBy(this::group, LinkedHashMap::new, Collectors.toList()));
        List<ListedFinding> all = new ArrayList<>();
        groups.forEach((heading, findings) -> IntStream.range(0, findings.size())
                .forEach(i -> all.add(new ListedFinding(
                        findings.get(i), ruleOf.apply(findings.get(i)), i == 0 ? heading : "", showIgnored.get()))));
        return all;
    }

    private String group(Finding finding) {
        return switch (grouping.get()) {
            case FILE -> studio.places().show(finding.file());
            case CHECK -> finding.id();
            case SEVERITY -> Words.capital(Words.id(finding.severity())) + "s";
        };
    }

    private static String previewOf(Fix fix, Configuration config) {
        try {
            return FixPreview.of(fix, config);
        } catch (InputException refused) {
            return "This fix cannot be made. " + refused.getMessage();
        }
    }
}
