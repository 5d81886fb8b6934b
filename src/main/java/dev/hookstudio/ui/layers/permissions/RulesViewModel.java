package dev.hookstudio.ui.layers.permissions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.PermissionReader;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.parts.LayersFilter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The permission rules and the default mode, and every change that the Layers screen can make to them. */
public final class RulesViewModel {
    static final List<Layer> LAYERS =
            Stream.of(Layer.values()).filter(Layer::isSettings).toList();

    /**
     * A layer's default mode.
     *
     * @param written empty if the layer sets none
     * @param idle why it does not count; empty if it does
     */
    record ModeSetting(HookFile file, String written, String idle) {}

    record Destination(Source file, RuleList list) {}

    public final RuleSelection selection;

    private final Studio studio;
    private final LayersFilter filter;

    public RulesViewModel(Studio studio, LayersFilter filter) {
        this.studio = studio;
        this.filter = filter;
        this.selection = new RuleSelection(studio);
    }

    /** The rules that match the filter. The selected rule is always included, so that it stays while it is edited. */
    public List<PermissionRule> rules() {
        return permissions().rules().stream()
                .filter(rule -> fitsFilter(rule, ""))
                .toList();
    }

    boolean fitsFilter(PermissionRule rule, String note) {
        return selection.is(rule)
                || filter.matches(
                        Ui.title(rule.list()),
                        "rules",
                        rule.text(),
                        rule.source().title(),
                        note);
    }

    LayersFilter filter() {
        return filter;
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
            selection.pickLast(target, list, "");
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

    void delete(List<PermissionRule> rules) {
        studio.edit(step -> remove(step, rules));
    }

    /** Moves or copies rules to the end of other lists or files. A rule that is there already is not added again. */
    void transfer(List<PermissionRule> rules, Function<PermissionRule, Destination> destination, boolean keep) {
        Map<Destination, List<PermissionRule>> groups = rules.stream()
                .filter(rule -> !destination.apply(rule).equals(new Destination(rule.source(), rule.list())))
                .collect(Collectors.groupingBy(destination, LinkedHashMap::new, Collectors.toList()));
        boolean selected = rules.size() == 1 && selection.is(rules.get(0));
        boolean done = studio.edit(step -> {
            // Added first, so that a "permissions" key with one rule keeps its place.
            groups.forEach((to, group) ->
                    add(step, to, group.stream().map(PermissionRule::text).toList()));
            if (!keep) {
                remove(step, groups.values().stream().flatMap(List::stream).toList());
            }
        });
        if (done && selected) {
            groups.keySet()
                    .forEach(to -> selection.pickLast(
                            to.file(), to.list(), rules.get(0).text()));
        }
    }

    /** Puts other rules in a rule's list, in place of it. */
    void replace(PermissionRule rule, List<String> others) {
        studio.edit(step -> {
            add(step, new Destination(rule.source(), rule.list()), others);
            remove(step, List.of(rule));
        });
    }

    /** Null takes the setting out. */
    void setMode(Path file, @Nullable PermissionMode mode) {
        studio.edit(step -> {
            step.edit(file, document -> RuleEdits.setMode(document, mode));
            dropIfEmpty(step, file);
        });
    }

    private static void add(Drafts.UndoStep step, Destination to, List<String> rules) {
        step.edit(to.file().file(), document -> RuleEdits.addMissing(document, to.list(), rules));
    }

    private void remove(Drafts.UndoStep step, List<PermissionRule> rules) {
        RuleEdits.removeAll(step, rules);
        rules.stream().map(rule -> rule.source().file()).distinct().forEach(file -> dropIfEmpty(step, file));
    }

    /** Drops a new, unsaved file again if a change has left it empty. */
    private void dropIfEmpty(Drafts.UndoStep step, Path file) {
        if (studio.drafts().savedText(file).isEmpty()
                && Documents.parse(file, step.text(file).orElseThrow())
                        .root()
                        .value()
                        .isEmpty()) {
            step.delete(file);
        }
    }

    private static String writtenMode(HookFile file) {
        Document document = file.document();
        return document == null ? "" : Json.text(document.valueAt(PermissionReader.DEFAULT_MODE));
    }

    Permissions permissions() {
        return studio.config().effective().permissions();
    }
}
