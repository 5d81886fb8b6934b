package dev.hookstudio.ui.layers.permissions;

import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.config.load.PermissionReader;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.ui.Studio;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The selected permission rule, updated after each edit. Either a rule or a handler is selected, never both. */
public final class RuleSelection {
    public final ObjectProperty<@Nullable PermissionRule> rule = new SimpleObjectProperty<>();
    /** Incremented when another rule is selected, but not when the selected one is edited. */
    public final IntegerProperty selectionChanges = new SimpleIntegerProperty();
    /** False while the rule's file does not parse. */
    final BooleanProperty live = new SimpleBooleanProperty();

    private final Studio studio;
    /** The rules of its file, as they were when it was last found there. */
    private List<PermissionRule> rulesOfFile = List.of();

    RuleSelection(Studio studio) {
        this.studio = studio;
        studio.revision().subscribe((old, now) -> followDrafts());
        studio.selection().handler().subscribe((old, handler) -> {
            if (handler != null) {
                clear();
            }
        });
    }

    boolean is(PermissionRule other) {
        PermissionRule chosen = rule.get();
        return chosen != null && samePlace(chosen, other);
    }

    /** The rule comes from the snapshot, which may be some edits behind. */
    void pick(PermissionRule shown) {
        List<PermissionRule> before = studio.config().effective().permissions().rules().stream()
                .filter(other -> other.source().equals(shown.source()))
                .toList();
        List<PermissionRule> now = PermissionReader.rules(studio.selection().parseDraft(shown.source()));
        follow(shown, before, now).filter(found -> !is(found)).ifPresent(found -> set(found, now));
    }

    /** Selects what an edit has just added. */
    void pickLast(Source source, RuleList list, String text) {
        List<PermissionRule> now = PermissionReader.rules(studio.selection().parseDraft(source));
        now.stream()
                .filter(other -> other.list() == list && other.text().equals(text))
                .reduce((earlier, later) -> later)
                .ifPresent(last -> set(last, now));
    }

    void clear() {
        if (rule.get() != null) {
            set(null, List.of());
        }
    }

    /** Holds back a change on disk to this rule while its field has the focus. */
    OutsideChanges.Hold hold(Source source) {
        PermissionRule mine = rule.get();
        List<PermissionRule> before = rulesOfFile;
        return new OutsideChanges.Hold(
                source.file(),
                text -> mine != null
                        && follow(mine, before, PermissionReader.rules(HookFileReader.read(source, text)))
                                .filter(theirs -> sameRule(theirs, mine))
                                .isEmpty());
    }

    private void set(@Nullable PermissionRule picked, List<PermissionRule> all) {
        rulesOfFile = all;
        live.set(picked != null);
        rule.set(picked);
        selectionChanges.set(selectionChanges.get() + 1);
        if (picked != null) {
            studio.selection().select(null);
        }
    }

    private void followDrafts() {
        PermissionRule chosen = rule.get();
        if (chosen == null) {
            return;
        }
        HookFile file = studio.selection().parseDraft(chosen.source());
        // Keep the selection while a half-typed file does not parse.
        live.set(file.document() != null);
        if (live.get()) {
            List<PermissionRule> now = PermissionReader.rules(file);
            Optional<PermissionRule> found = follow(chosen, rulesOfFile, now);
            rulesOfFile = now;
            found.ifPresentOrElse(rule::set, this::clear);
        }
    }

    /** Finds a rule again: by its place if nothing else has changed, else by its text, in its own list or in another. */
    private static Optional<PermissionRule> follow(
            PermissionRule rule, List<PermissionRule> before, List<PermissionRule> after) {
        int index = before.indexOf(rule);
        if (index >= 0
                && before.size() == after.size()
                && samePlace(rule, after.get(index))
                && IntStream.range(0, after.size())
                        .allMatch(i -> i == index || sameRule(before.get(i), after.get(i)))) {
            return Optional.of(after.get(index));
        }
        long duplicatesBefore = before.stream()
                .limit(Math.max(0, index))
                .filter(other -> sameRule(other, rule))
                .count();
        return after.stream()
                .filter(other -> sameRule(other, rule))
                .skip(duplicatesBefore)
                .findFirst()
                .or(() -> after.stream()
                        .filter(other -> other.text().equals(rule.text())
                                && before.stream().noneMatch(old -> sameRule(old, other)))
                        .findFirst());
    }

    private static boolean sameRule(PermissionRule one, PermissionRule other) {
        return one.list() == other.list() && one.text().equals(other.text());
    }

    private static boolean samePlace(PermissionRule one, PermissionRule other) {
        return one.source().equals(other.source()) && one.pointer().equals(other.pointer());
    }
}
