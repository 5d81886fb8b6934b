package dev.hookstudio.ui.layers.permissions;

import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.lint.checks.permissions.RuleRunsAnyCode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.replay.insights.RuleUsage;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Snapshot;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A rule as the table shows it.
 *
 * @param use null until the history is read, and if it has no calls
 */
record RuleRow(
        RowId id,
        PermissionRule rule,
        String shown,
        RuleUsage.@Nullable RuleUse use,
        @Nullable Finding finding) {
    private static final Pattern SENTENCE_END = Pattern.compile("\\. (?=[A-Z:])|\\.$");

    /** Stays the same while other rules come and go. Repeats are numbered. */
    record RowId(PermissionRule.RuleKey key, int repeat) {}

    /** Takes time with many rules: call it off the UI thread. */
    static List<RuleRow> all(Snapshot snapshot, @Nullable Map<PermissionRule.RuleKey, RuleUsage.RuleUse> uses) {
        Map<Path, Map<Span, Finding>> findings = snapshot.findings().stream()
                .collect(Collectors.groupingBy(
                        Finding::file, Collectors.toMap(Finding::span, finding -> finding, (first, later) -> first)));
        Map<PermissionRule.RuleKey, Integer> repeats = new HashMap<>();
        List<RuleRow> rows = new ArrayList<>();
        for (PermissionRule rule : snapshot.config().effective().permissions().rules()) {
            rows.add(new RuleRow(
                    new RowId(rule.key(), repeats.merge(rule.key(), 1, Integer::sum)),
                    rule,
                    Words.printable(Words.brief(rule.shown(), 300)),
                    uses == null ? null : uses.getOrDefault(rule.key(), RuleUsage.RuleUse.NEVER),
                    findings.getOrDefault(rule.source().file(), Map.of()).get(rule.span())));
        }
        return rows;
    }

    /** Whether removing it is certain to change no call, for anyone. */
    boolean canGo() {
        Fix fix = finding == null ? null : finding.fix();
        return fix != null && fix.certain() && fix.removes() != null;
    }

    boolean needsLook() {
        return (finding != null || !rule.isActive()) && !canGo();
    }

    boolean runsAnyCode() {
        return finding != null && finding.check() instanceof RuleRunsAnyCode;
    }

    int calls() {
        return use == null ? 0 : use.hits();
    }

    Instant lastUse() {
        return use == null || use.last() == null ? Instant.MIN : use.last();
    }

    String lastUsed(ZonedDateTime now) {
        if (use == null || use.last() == null) {
            return use == null ? "" : use.hits() == 0 ? "never" : "undated";
        }
        LocalDate day = use.last().atZone(now.getZone()).toLocalDate();
        long ago = ChronoUnit.DAYS.between(day, now.toLocalDate());
        if (ago < 0 || ago > 6) {
            return day.toString();
        }
        return ago == 0
                ? "today"
                : ago == 1 ? "yesterday" : day.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH);
    }

    /** What is wrong with it, in full; empty if nothing is. */
    String message() {
        return finding != null ? finding.message() : rule.isActive() ? "" : "Not loaded. " + rule.inactive() + ".";
    }

    /** The first sentence of the message. */
    String note() {
        return SENTENCE_END.split(message(), 2)[0];
    }
}
