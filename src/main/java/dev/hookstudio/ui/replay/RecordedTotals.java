package dev.hookstudio.ui.replay;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Words;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the rows of a recording add up to. */
record RecordedTotals(int events, long denied, long asked, long errors, boolean hasOutcomes) {
    static RecordedTotals of(List<StepRow> rows) {
        return new RecordedTotals(
                rows.size(),
                denials(rows).count(),
                rows.stream()
                        .filter(row -> row.now().callVerdict() == CallVerdict.ASKS)
                        .count(),
                rows.stream().filter(StepRow::error).count(),
                rows.stream()
                        .anyMatch(row ->
                                row.now().callVerdict() != null || !row.cause().isEmpty()));
    }

    /** The denied calls, grouped by who denied them. The largest group comes first. */
    static List<List<StepRow>> denialsByCause(List<StepRow> rows) {
        return denials(rows)
                .collect(Collectors.groupingBy(StepRow::cause, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(alike -> -alike.size()))
                .toList();
    }

    /** Sessions may overlap, so it need not be the last of the rows. */
    static Optional<StepRow> latestDenial(List<StepRow> rows) {
        return denials(rows)
                .max(Comparator.comparing(StepRow::time, Comparator.nullsFirst(Comparator.<Instant>naturalOrder()))
                        .thenComparingInt(StepRow::number));
    }

    private static Stream<StepRow> denials(List<StepRow> rows) {
        return rows.stream().filter(row -> row.now().callVerdict() == CallVerdict.DENIED);
    }

    String sentence() {
        String all = Words.count(events, "event");
        return hasOutcomes
                ? String.format(
                        Locale.ROOT,
                        "%s as recorded: %,d denied, %,d asked, %s.",
                        all,
                        denied,
                        asked,
                        Words.count(errors, "hook error"))
                : all + ", with no recorded outcome.";
    }
}
