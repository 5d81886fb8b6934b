package dev.hookstudio.ui.problems;

import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Studio;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableSet;

/** The findings that the Problems screen lists, under their headings. */
final class ProblemsViewModel {
    enum Grouping {
        FILE,
        RULE,
        SEVERITY
    }

    /** A finding, and the heading that comes before it if it is the first of its group. */
    record Entry(Finding finding, String heading, boolean ignored) {}

    final ObservableSet<Severity> severities = FXCollections.observableSet(EnumSet.allOf(Severity.class));
    final BooleanProperty showIgnored = new SimpleBooleanProperty();
    final ObjectProperty<Grouping> grouping = new SimpleObjectProperty<>(Grouping.FILE);
    final StringProperty filter = new SimpleStringProperty("");

    private final Studio studio;

    ProblemsViewModel(Studio studio) {
        this.studio = studio;
    }

    List<Entry> entries() {
        Linter.Report report = studio.snapshot().get().lint();
        String wanted = filter.get().strip().toLowerCase(Locale.ROOT);
        Map<String, List<Finding>> groups = (showIgnored.get() ? report.ignored() : report.findings())
                .stream()
                        .filter(finding -> severities.contains(finding.severity()))
                        .filter(finding -> (finding.message() + " "
                                        + finding.rule().id() + " " + finding.file())
                                .toLowerCase(Locale.ROOT)
                                .contains(wanted))
                        .sorted(Comparator.comparing(Finding::severity))
                        .collect(Collectors.groupingBy(this::group, LinkedHashMap::new, Collectors.toList()));
        List<Entry> entries = new ArrayList<>();
        groups.forEach((heading, findings) -> IntStream.range(0, findings.size())
                .forEach(i -> entries.add(new Entry(findings.get(i), i == 0 ? heading : "", showIgnored.get()))));
        return entries;
    }

    boolean hasSafeFixes() {
        return studio.snapshot().get().findings().stream()
                .map(Finding::fix)
                .anyMatch(fix -> fix != null && fix.certain());
    }

    private String group(Finding finding) {
        return switch (grouping.get()) {
            case FILE -> studio.places().show(finding.file());
            case RULE -> finding.rule().id();
            case SEVERITY -> Words.capital(Words.id(finding.severity())) + "s";
        };
    }
}
