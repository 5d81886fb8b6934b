package dev.hookstudio.ui.layers;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Lines;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.add.AddHookDialog;
import dev.hookstudio.ui.layers.hooks.HooksViewModel;
import dev.hookstudio.ui.layers.hooks.InspectionDialog;
import dev.hookstudio.ui.layers.parts.LayersFilter;
import dev.hookstudio.ui.layers.permissions.PermissionsMode;
import dev.hookstudio.ui.layers.permissions.RulesLine;
import dev.hookstudio.ui.layers.permissions.RulesViewModel;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;

/** The six layers: as a matrix of cards, as a table of permission rules, as source, or as the list of what runs. */
public final class LayersScreen implements Screen {
    private enum LayersMode {
        MATRIX,
        PERMISSIONS,
        SOURCE,
        EFFECTIVE
    }

    private final Context context;
    private final HooksViewModel model;
    private final RulesViewModel rules;
    private final BorderPane root = new BorderPane();
    private final TextField filter = Ui.field("Filter", "Filter");
    private final ObjectProperty<LayersMode> mode = new SimpleObjectProperty<>(LayersMode.MATRIX);
    private final Map<LayersMode, Node> modes = new EnumMap<>(LayersMode.class);

    public LayersScreen(Context context) {
        this.context = context;
        this.model = new HooksViewModel(context.studio(), new LayersFilter());
        this.rules = new RulesViewModel(context.studio(), model.filter);
        CheckBox unused = Ui.checkBox("Show empty rows", "Show empty rows", false);
        model.filter.text.bind(filter.textProperty());
        model.filter.showUnused.bind(unused.selectedProperty());
        root.setTop(Layouts.bar(
                Choices.segments(mode, Ui::title),
                filter,
                unused,
                Layouts.spacer(),
                Menus.button(InspectionDialog.TITLE, new InspectionDialog(context, model.inspection)::menu),
                Ui.button("Add hook", Feather.PLUS, () -> addHook("", ""))));
        Listeners.watch(mode, now -> {
            root.setCenter(pane(now));
            Layouts.show(filter, now != LayersMode.SOURCE);
            Layouts.show(unused, now == LayersMode.MATRIX);
        });
        context.studio().config().files().stream()
                .filter(file -> file.document() == null && file.source().layer().isSettings())
                .findFirst()
                .ifPresent(file -> openSource(
                        file.path(),
                        new Lines(file.text()).line(file.faults().get(0).span().start())));
    }

    @Override
    public Node view() {
        return root;
    }

    @Override
    public void focus() {
        Node shown = pane(mode.get());
        if (shown instanceof MatrixMode matrix) {
            matrix.focus();
        } else if (shown instanceof PermissionsMode permissions) {
            permissions.focus();
        } else if (shown instanceof SourceMode source) {
            source.focus();
        } else if (shown instanceof EffectiveMode effective) {
            effective.getCenter().requestFocus();
        }
    }

    @Override
    public void find() {
        if (pane(mode.get()) instanceof SourceMode source) {
            source.find();
        } else {
            filter.requestFocus();
        }
    }

    @Override
    public void run() {
        Optional.ofNullable(context.studio().selection().handler().get())
                .filter(handler -> Catalogue.find(handler.firesOn()).isPresent())
                .ifPresent(context.navigator()::testInBench);
    }

    @Override
    public boolean openSource() {
        PermissionRule rule = rules.selection.rule.get();
        if (rule != null) {
            openSource(rule.source().file(), rule.line());
        }
        return rule != null;
    }

    /** Selects a handler's card, and gives it the focus. */
    public void open(Handler handler) {
        mode.set(LayersMode.MATRIX);
        filter.clear();
        context.studio().selection().select(handler);
        focus();
    }

    public void openSource(Path file, int line) {
        mode.set(LayersMode.SOURCE);
        ((SourceMode) pane(LayersMode.SOURCE)).open(file, line);
    }

    public void addHook(String event, String matcher) {
        mode.set(LayersMode.MATRIX);
        new AddHookDialog(context).show(event, matcher, rules.mainFile(Layer.PROJECT));
    }

    public void addRule(RuleList list) {
        mode.set(LayersMode.PERMISSIONS);
        rules.add(rules.mainFile(Layer.PROJECT), list);
    }

    private Node pane(LayersMode wanted) {
        return modes.computeIfAbsent(wanted, key -> switch (key) {
            case MATRIX -> new MatrixMode(context, model, new RulesLine(rules, () -> mode.set(LayersMode.PERMISSIONS)));
            case PERMISSIONS -> new PermissionsMode(context, rules);
            case SOURCE -> new SourceMode(context.studio());
            case EFFECTIVE -> new EffectiveMode(context, model, rules);
        });
    }
}
