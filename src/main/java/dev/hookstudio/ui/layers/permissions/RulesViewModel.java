package dev.hookstudio.ui.layers.permissions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.PermissionReader;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.parts.LayersFilter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** What the Layers screen shows of permission rules and the default mode, and every change that it can make to them. */
public final class RulesViewModel {
    static final List<Layer> LAYERS =
            Stream.of(Layer.values()).filter(Layer::isSettings).toList();

    private static final int SHOWN = 3;
    private static final int SHOWN_FILTERED = 12;

    /** One list of one layer: a cell of the matrix. */
    record RuleCell(RuleList list, Layer layer) {}

    record RuleCard(PermissionRule rule, List<Finding> findings) {}

    /** The cards that a cell shows, and how many more of its rules match the filter. */
    record VisibleRules(List<RuleCard> cards, int hidden) {}

    /**
     * A layer's default mode.
     *
     * @param written empty if the layer sets none
     * @param idle why it does not count; empty if it does
     */
    record ModeSetting(HookFile file, String written, String idle) {}

    public final RuleSelection selection;
    public final ObjectProperty<Set<RuleCell>> unfolded = new SimpleObjectProperty<>(Set.of());

    private final Studio studio;
    private final LayersFilter filter;

    public RulesViewModel(Studio studio, LayersFilter filter) {
        this.studio = studio;
        this.filter = filter;
        this.selection = new RuleSelection(studio);
    }

    /** The rules that match the filter. The selected rule is always included, so that it stays while it is edited. */
    public List<PermissionRule> rules() {
        Predicate<PermissionRule> matches = rule -> filter.matches(
                Ui.title(rule.list()), "rules", rule.text(), rule.source().title());
        return permissions().rules().stream().filter(matches.or(selection::is)).toList();
    }

    /** The lists that have a row. */
    List<RuleList> lists() {
        Set<RuleList> used = rules().stream().map(PermissionRule::list).collect(Collectors.toSet());
        return Stream.of(RuleList.values())
                .filter(list ->
                        used.contains(list) || (filter.showUnused.get() && filter.matches(Ui.title(list), "rules")))
                .toList();
    }

    /** Cuts a long list to a few cards, preferring those with findings. */
    VisibleRules excerpt(RuleCell slot) {
        List<RuleCard> all = cards(rules().stream()
                .filter(rule -> rule.list() == slot.list() && rule.source().layer() == slot.layer())
                .toList());
        int most = filter.text.get().isBlank() ? SHOWN : SHOWN_FILTERED;
        if (unfolded.get().contains(slot) || all.size() <= most + 1) {
            return new VisibleRules(all, 0);
        }
        Set<RuleCard> first = all.stream()
                .sorted(Comparator.comparing(card -> card.findings().isEmpty()))
                .limit(most)
                .collect(Collectors.toSet());
        List<RuleCard> shown = all.stream()
                .filter(card -> selection.is(card.rule()) || first.contains(card))
                .toList();
        return new VisibleRules(shown, all.size() - shown.size());
    }

    void toggle(RuleCell slot) {
        Set<RuleCell> next = new HashSet<>(unfolded.get());
        if (!next.remove(slot)) {
            next.add(slot);
        }
        unfolded.set(next);
    }

    /** What the last snapshot says of the selected rule. */
    Optional<RuleCard> selectedCard() {
        return cards(permissions().rules().stream().filter(selection::is).toList()).stream()
                .findFirst();
    }

    boolean modeFitsFilter() {
        return LAYERS.stream()
                .anyMatch(layer ->
                        filter.matches("Default mode defaultMode", mode(layer).written()));
    }

    /** Picks the layer's file whose mode wins, else one that sets a mode, else the main one. */
    ModeSetting mode(Layer layer) {
        Permissions.DefaultMode winner = permissions().defaultMode();
        Predicate<HookFile> wins = file -> winner != null && winner.source().equals(file.source());
        HookFile file = studio.config().files().stream()
                .filter(one -> one.source().layer() == layer)
                .min(Comparator.comparing((HookFile one) -> !wins.test(one))
                        .thenComparing(one -> writtenMode(one).isEmpty()))
                .orElseThrow();
        String written = writtenMode(file);
        String idle = written.isEmpty() || wins.test(file)
                ? ""
                : PermissionMode.named(written).isEmpty()
                        ? "The studio knows no such mode"
                        : winner != null && winner.source().layer().compareTo(layer) < 0
                                ? winner.source().title() + " wins"
                                : "Claude Code drops this file's settings";
        return new ModeSetting(file, written, idle);
    }

    public Source mainFile(Layer layer) {
        return Source.settings(layer, studio.places().settings(layer));
    }

    public void add(Source target, RuleList list) {
        if (studio.edit(
                step -> step.edit(target.file(), document -> RuleEdits.add(document, list, TextNode.valueOf(""))))) {
            selection.pickLast(target, list);
        }
    }

    /** Changes the selected rule as part of a burst of typing. */
    boolean type(JsonNode text) {
        PermissionRule rule = selection.rule.get();
        return rule != null
                && selection.live.get()
                && studio.withDrafts(drafts -> drafts.change(
                        "rule" + selection.selectionChanges.get(),
                        step -> step.edit(rule.source().file(), document -> document.set(rule.pointer(), text))));
    }

    void delete(PermissionRule rule) {
        studio.edit(step -> remove(step, rule));
    }

    /** Moves or copies a rule to the end of a list in any settings file. */
    void transfer(PermissionRule rule, Source target, RuleList list, boolean keep) {
        boolean done = studio.edit(step -> {
            JsonNode value = written(step, rule);
            // Added first, so that a "permissions" key with one rule keeps its place.
            step.edit(target.file(), document -> RuleEdits.add(document, list, value));
            if (!keep) {
                remove(step, rule);
            }
        });
        if (done) {
            selection.pickLast(target, list);
        }
    }

    /** Null takes the setting out. */
    void setMode(Path file, @Nullable PermissionMode mode) {
        studio.edit(step -> change(step, file, document -> RuleEdits.setMode(document, mode)));
    }

    private void remove(Drafts.UndoStep step, PermissionRule rule) {
        written(step, rule);
        change(step, rule.source().file(), document -> RuleEdits.remove(document, rule.pointer()));
    }

    /** Drops a new, unsaved file again if the change leaves it empty. */
    private void change(Drafts.UndoStep step, Path file, UnaryOperator<Document> change) {
        step.edit(file, change);
        if (studio.drafts().savedText(file).isEmpty()
                && Documents.parse(file, step.text(file).orElseThrow())
                        .root()
                        .value()
                        .isEmpty()) {
            step.delete(file);
        }
    }

    /** Refuses the edit if the screen was out of date, and another rule is now at that position. */
    private static JsonNode written(Drafts.UndoStep step, PermissionRule rule) {
        Path file = rule.source().file();
        JsonNode value = Documents.parse(file, step.text(file).orElse("")).valueAt(rule.pointer());
        if (value.isMissingNode() || !Json.text(value).equals(rule.text())) {
            throw new InputException("That rule has just changed, so nothing was done.");
        }
        return value;
    }

    private List<RuleCard> cards(List<PermissionRule> rules) {
        Map<Path, Map<Span, List<Finding>>> found = studio.snapshot().get().findings().stream()
                .collect(Collectors.groupingBy(Finding::file, Collectors.groupingBy(Finding::span)));
        return rules.stream()
                .map(rule -> new RuleCard(
                        rule, found.getOrDefault(rule.source().file(), Map.of()).getOrDefault(rule.span(), List.of())))
                .toList();
    }

    private static String writtenMode(HookFile file) {
        Document document = file.document();
        return document == null ? "" : Json.text(document.valueAt(PermissionReader.DEFAULT_MODE));
    }

    private Permissions permissions() {
        return studio.config().effective().permissions();
    }
}
