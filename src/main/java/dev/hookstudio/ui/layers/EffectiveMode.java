package dev.hookstudio.ui.layers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.Switches;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.permission.RuleExplanation;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.hooks.HooksViewModel;
import dev.hookstudio.ui.layers.permissions.RulesViewModel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What runs for each event, which rules hold and where each comes from, beside the switches that decide it. */
final class EffectiveMode extends BorderPane {
    private static final List<Layer> SETTINGS = List.of(Layer.MANAGED, Layer.LOCAL, Layer.PROJECT, Layer.USER);
    private static final List<JsonNode> STATES =
            List.of(MissingNode.getInstance(), BooleanNode.TRUE, BooleanNode.FALSE);

    private final Studio studio;
    private final HooksViewModel model;
    private final RulesViewModel rules;
    private final BackgroundJobs.LatestJob describing;
    private boolean updating;

    /** An active handler, rule or default mode, and when it applies. */
    private record EffectiveRow(
            String kind,
            String name,
            String when,
            Source source,
            int line,
            @Nullable Handler handler) {
        static EffectiveRow of(Handler handler, String when) {
            return new EffectiveRow(handler.firesOn(), handler.name(), when, handler.source(), handler.line(), handler);
        }

        static EffectiveRow of(PermissionRule rule, Places places) {
            String when = RuleExplanation.of(rule, places).covers();
            String kind = Ui.title(rule.list()) + " rule";
            return new EffectiveRow(kind, Words.brief(rule.shown(), 200), when, rule.source(), rule.line(), null);
        }

        static EffectiveRow of(Permissions.DefaultMode mode) {
            return new EffectiveRow(
                    "Default mode", mode.mode().id(), "Sessions start in this mode", mode.source(), mode.line(), null);
        }
    }

    EffectiveMode(Context context, HooksViewModel model, RulesViewModel rules) {
        this.studio = context.studio();
        this.model = model;
        this.rules = rules;
        this.describing = studio.work().latest();
        TableView<EffectiveRow> table = Tables.table("Effective handlers");
        Tables.text(table, "Event or list", 150, EffectiveRow::kind);
        Tables.text(table, "Handler or rule", 240, EffectiveRow::name);
        Tables.text(table, "Layer", 140, row -> row.source().title());
        Tables.text(table, "When", 400, EffectiveRow::when);
        Tables.column(
                table, "Source", 300, row -> context.sourceLink(row.source().file(), row.line()));
        table.setPlaceholder(Layouts.empty(
                "Nothing runs",
                "No active handler or rule fits the filter. Matrix and Permissions show inactive ones."));
        table.getSelectionModel().selectedItemProperty().subscribe((old, row) -> {
            if (row != null && !updating) {
                studio.selection().select(row.handler());
            }
        });
        setCenter(table);
        Listeners.watch(List.of(studio.snapshot(), model.filter.text), () -> list(table));
        ScrollPane scroll = Layouts.scroll(new Pane());
        scroll.setMaxHeight(260);
        String help =
                "Handlers and rules add up across layers; only these follow precedence. " + Configuration.UNSEEN_POLICY;
        setBottom(new VBox(Layouts.paneBar(Ui.label("SWITCHES", "heading"), Ui.muted(help)), scroll));
        Listeners.watch(studio.snapshot(), now -> Focus.keep(scroll, () -> scroll.setContent(switches(now.config()))));
    }

    /** Describes the rows in the background, because that compiles the user's regexes. */
    private void list(TableView<EffectiveRow> table) {
        var planner = new Planner(studio.config().effective());
        List<HooksViewModel.MatrixCard> cards = model.rows().stream()
                .flatMap(row -> row.cards().stream())
                .filter(card -> card.idle().isEmpty())
                .toList();
        List<PermissionRule> active = rules.rules().stream()
                .filter(PermissionRule::isActive)
                .sorted(Comparator.comparing(PermissionRule::list))
                .toList();
        Optional<EffectiveRow> mode = Optional.ofNullable(
                        studio.config().effective().permissions().defaultMode())
                .map(EffectiveRow::of)
                .filter(row -> model.filter.matches(row.kind(), row.name()));
        BackgroundJobs.Task<List<EffectiveRow>> describe = () -> Stream.of(
                        cards.stream().map(card -> EffectiveRow.of(card.handler(), planner.describe(card.handler()))),
                        mode.stream(),
                        active.stream().map(rule -> EffectiveRow.of(rule, studio.places())))
                .flatMap(rows -> rows)
                .toList();
        describing.start(describe, rows -> {
            updating = true;
            Tables.update(table.getItems(), rows);
            IntStream.range(0, cards.size())
                    .filter(i -> model.isSelected(cards.get(i)))
                    .forEach(table.getSelectionModel()::select);
            updating = false;
        });
    }

    private Node switches(Configuration config) {
        var grid = Ui.styled(new GridPane(2 * Layouts.GAP, 4), "padded");
        for (String title : List.of("", "Managed", "Local", "Project", "User", "Result")) {
            grid.addRow(0, Ui.label(title, "strong"));
        }
        Switches switches = config.switches();
        row(grid, Switches.DISABLE_ALL, Pointer.of(Switches.DISABLE_ALL), SETTINGS, switches.disableAll());
        Pointer managedOnly = Pointer.of(Switches.MANAGED_ONLY);
        row(grid, Switches.MANAGED_ONLY, managedOnly, List.of(Layer.MANAGED), switches.managedOnly());
        config.files().stream()
                .map(file -> file.source().plugin())
                .filter(Objects::nonNull)
                .filter(Source.Plugin::installed)
                .map(Source.Plugin::id)
                .distinct()
                .forEach(id ->
                        row(grid, "Plugin " + id, Pointer.of(Switches.PLUGINS, id), SETTINGS, switches.plugin(id)));
        return grid;
    }

    private void row(
            GridPane grid, String name, Pointer pointer, List<Layer> layers, Optional<Switches.SwitchValue> winner) {
        int row = grid.getRowCount();
        grid.add(Ui.label(name, "mono"), 0, row);
        for (Layer layer : layers) {
            Path file = winner.map(Switches.SwitchValue::source)
                    .filter(source -> source.layer() == layer)
                    .map(Source::file)
                    .orElse(studio.places().settings(layer));
            Optional<Document> document = studio.config().file(file).map(HookFile::document);
            JsonNode written = document.map(parsed -> parsed.valueAt(pointer))
                    .filter(STATES::contains)
                    .orElse(STATES.get(0));
            ComboBox<JsonNode> state = Choices.choice(
                    name + " in " + layer.title(),
                    STATES,
                    value -> value.isMissingNode() ? "not set" : value.asText(),
                    written,
                    value -> model.setSwitch(file, pointer, value));
            state.setDisable(document.isEmpty());
            grid.add(state, layer.ordinal() + 1, row);
        }
        String result = winner.map(setting ->
                        (setting.on() ? "On" : "Off") + ": " + setting.source().title() + " wins")
                .orElse("Off: no layer sets it");
        grid.add(Ui.label(result), SETTINGS.size() + 1, row);
    }
}
