package dev.hookstudio.lint.fix;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Applies every certain fix to a copy of the drafts, and repeats until no new ones appear.
 *
 * @param left the findings whose fix was not made
 * @param passes how often the project was linted
 */
public record SafeFixes(Drafts result, List<Finding> made, List<Finding> left, int passes) {

    public static SafeFixes of(Drafts drafts, Places places, Linter linter) {
        Drafts trial = drafts.copy();
        List<Finding> made = new ArrayList<>();
        List<Finding> fixable = List.of();
        Set<List<Draft>> seen = new HashSet<>();
        while (seen.add(trial.all())) {
            fixable = linter.lint(Configuration.load(places, trial.overlay())).findings().stream()
                    .filter(finding -> finding.fix() != null)
                    .toList();
            fixable.stream()
                    .filter(finding -> requireNonNull(finding.fix()).certain())
                    .collect(Collectors.groupingBy(Finding::file, LinkedHashMap::new, Collectors.toList()))
                    .forEach((file, findings) -> made.addAll(onePass(file, findings, trial)));
        }
        return new SafeFixes(trial, made, fixable, seen.size());
    }

    /** One step of undo. The drafts must not have changed since they were copied. */
    public void applyTo(Drafts drafts) {
        drafts.learnFrom(result);
        drafts.change(step -> {
            drafts.all().forEach(draft -> step.discard(draft.file()));
            result.all().forEach(step::adopt);
        });
    }

    /** Every fix refers to the text as it was checked, so all that do not overlap are applied together. */
    private static List<Finding> onePass(Path file, List<Finding> findings, Drafts trial) {
        List<Finding> removals =
                findings.stream().filter(finding -> removedBy(finding) != null).toList();
        List<PermissionRule> rules = removals.stream()
                .map(finding -> requireNonNull(removedBy(finding)))
                .toList();
        if (!rules.isEmpty() && changes(trial, step -> RuleEdits.removeAll(step, rules))) {
            return removals;
        }
        String text = trial.text(file).orElse("");
        List<Finding> made = new ArrayList<>();
        NavigableMap<Integer, TextEdit> edits = new TreeMap<>();
        Set<Span> touched = new HashSet<>();
        for (Finding finding : findings) {
            Consumer<Drafts.UndoStep> change = requireNonNull(finding.fix()).change();
            Drafts after = trial.copy();
            if (!changes(after, change)) {
                continue;
            }
            String changed = after.text(file).orElse("");
            TextEdit edit = TextEdit.between(text, changed);
            Optional<Span> handler = handlerIn(file, finding);
            boolean local = finding.check().info().fixesInPlace()
                    || handler.filter(span -> span.start() < edit.start() && edit.end() < span.end())
                            .isPresent();
            if (changed.equals(text)) {
                trial.change(change);
                made.add(finding);
            } else if (!local || !others(file, after).equals(others(file, trial))) {
                // It may move what the other fixes point at, so they wait for a fresh check.
                if (edits.isEmpty()) {
                    trial.change(change);
                    made.add(finding);
                    return made;
                }
            } else if (isClear(edit, edits) && touched.add(handler.orElse(finding.span()))) {
                edits.put(edit.start(), edit);
                made.add(finding);
            }
        }
        if (!edits.isEmpty()) {
            StringBuilder spliced = new StringBuilder(text);
            edits.descendingMap()
                    .values()
                    .forEach(edit -> spliced.replace(edit.start(), edit.end(), edit.replacement()));
            trial.change(step -> step.write(file, spliced.toString()));
        }
        return made;
    }

    private static @Nullable PermissionRule removedBy(Finding finding) {
        return requireNonNull(finding.fix()).removes();
    }

    private static Optional<Span> handlerIn(Path file, Finding finding) {
        return Optional.ofNullable(finding.handler())
                .filter(handler -> handler.source().file().equals(file))
                .map(Handler::span);
    }

    private static List<Draft> others(Path file, Drafts drafts) {
        return drafts.all().stream().filter(draft -> !draft.file().equals(file)).toList();
    }

    private static boolean isClear(TextEdit edit, NavigableMap<Integer, TextEdit> others) {
        Map.Entry<Integer, TextEdit> nearest = others.floorEntry(edit.end());
        return nearest == null || nearest.getValue().end() < edit.start();
    }

    private static boolean changes(Drafts drafts, Consumer<Drafts.UndoStep> change) {
        List<Draft> before = drafts.all();
        try {
            drafts.change(change);
            return !drafts.all().equals(before);
        } catch (InputException refused) {
            // The text cannot be changed safely, so the finding stays in the report.
            return false;
        }
    }
}
