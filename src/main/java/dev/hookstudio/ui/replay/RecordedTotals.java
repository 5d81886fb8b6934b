package dev.hookstudio.ui.replay;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Locale;

/** What the rows of a recording add up to. */
record RecordedTotals(int events, long denied, long asked, long errors, boolean hasOutcomes) {
    static RecordedTotals of(List<StepRow> rows) {
        return new RecordedTotals(
                rows.size(),
                rows.stream()
                        .filter(row -> row.now().callVerdict() == CallVerdict.DENIED)
                        .count(),
                rows.stream()
                        .filter(row -> row.now().callVerdict() == CallVerdict.ASKS)
                        .count(),
                rows.stream().filter(StepRow::error).count(),
                rows.stream()
                        .anyMatch(row ->
                                row.now().callVerdict() != null || !row.cause().isEmpty()));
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
