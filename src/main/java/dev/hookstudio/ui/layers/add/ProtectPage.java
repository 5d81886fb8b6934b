package dev.hookstudio.ui.layers.add;

import atlantafx.base.theme.Styles;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.Protection.Guarded;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Timers;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.add.ProtectViewModel.ListedProtection;
import java.util.List;
import javafx.animation.Animation;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Protect: the form, the proof beside it, and below them the protections that exist. */
final class ProtectPage implements AddHookPage {
    private static final int PAUSE_MILLIS = 600;

    /** How the form speaks of one kind. */
    private record KindWords(String title, String label, String example, String strict) {}

    private final ProtectViewModel model;
    private final VBox view;

    ProtectPage(ProtectViewModel model) {
        this.model = model;
        GridPane form = form();
        form.setMinWidth(530);
        form.setMaxWidth(530);
        var top = new HBox(3 * Layouts.GAP, form, Layouts.grow(proof()));
        top.setMinHeight(260);
        top.setPrefHeight(260);
        Label problems = Ui.hiddenIfEmpty(Tone.ERROR.text(""));
        problems.textProperty().bind(model.listProblems);
        Node another = Ui.inlineLink("Start a new one", () -> model.edit(null));
        another.visibleProperty().bind(model.edited.isNotNull());
        view = Layouts.column(
                top,
                Layouts.row(Ui.label("Protected now", "strong"), Layouts.spacer(), another),
                problems,
                Layouts.grow(list()));

        Animation pause = Timers.after(PAUSE_MILLIS, model::prove);
        Listeners.watch(List.of(model.protection, view.sceneProperty()), () -> {
            if (view.getScene() == null) {
                pause.stop();
                model.stopProving();
            } else {
                pause.playFromStart();
            }
        });
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public ObservableValue<Boolean> ready() {
        return model.protection.isNotNull();
    }

    @Override
    public void add() {
        model.add();
    }

    private GridPane form() {
        TextField one = Ui.styled(Ui.field("What to protect", ""), "mono");
        var several = Ui.styled(Ui.named(new TextArea(), "What to protect, one a line"), "mono");
        several.setPrefRowCount(3);
        several.textProperty().bindBidirectional(model.subjects);
        one.textProperty().subscribe((old, now) -> model.subjects.set(now));
        var subjects = new StackPane(one, several);
        Listeners.watch(List.of(model.subjects, model.edited), () -> {
            boolean many = model.subjects.get().contains("\n") || several.isFocused();
            Layouts.show(several, many);
            Layouts.show(one, !many);
            if (!many && !one.getText().equals(model.subjects.get())) {
                one.setText(model.subjects.get());
            }
        });
        CheckBox strict = Ui.checkBox("Stop more", "", false);
        strict.selectedProperty().bindBidirectional(model.strict);
        CheckBox ask = Ui.checkBox("Ask instead", "Ask me instead of denying", false);
        ask.selectedProperty().bindBidirectional(model.ask);
        TextField message = Ui.field("Tell Claude", "Why, and what to do instead (optional)");
        message.textProperty().bindBidirectional(model.message);
        ComboBox<Layer> audience = Choices.choice("For whom", ProtectViewModel.AUDIENCES, ProtectPage::audience);
        audience.valueProperty().bindBidirectional(model.audience);
        Label what = Ui.muted("");
        Listeners.watch(model.kind, kind -> {
            KindWords words = words(kind);
            what.setText(words.label());
            one.setPromptText(words.example());
            strict.setText(words.strict());
            strict.setVisible(!words.strict().isEmpty());
            one.requestFocus();
        });

        GridPane form = Forms.form();
        form.setVgap(Layouts.GAP);
        form.getColumnConstraints().get(0).setPrefWidth(128);
        Forms.addRow(
                form, "What", Choices.segments(model.kind, kind -> words(kind).title()));
        form.addRow(form.getRowCount(), what, subjects);
        Label hint = Ui.muted("Its words, such as kubectl delete or git commit --no-verify");
        hint.visibleProperty().bind(strict.visibleProperty().not());
        var below = new StackPane(strict, hint);
        below.setAlignment(Pos.CENTER_LEFT);
        Forms.addRow(form, "", below);
        Forms.addRow(form, "Tell Claude", message);
        Forms.addRow(form, "", ask);
        Forms.addRow(form, "For whom", audience);
        return form;
    }

    private Node proof() {
        VBox proof = Ui.styled(Ui.named(Layouts.column(), "Proof"), "padded");
        Listeners.watch(List.of(model.protection, model.problem, model.probed, model.history), () -> {
            if (!model.problem.get().isEmpty()) {
                proof.getChildren().setAll(Tone.UNKNOWN.text(model.problem.get()));
            } else if (model.protection.get() == null) {
                proof.getChildren()
                        .setAll(Ui.note("Say what to protect. You will see here how many other spellings it stops,"
                                + " and which of your past calls it would have denied."));
            } else {
                proof.getChildren()
                        .setAll(
                                evidence(
                                        model.probed.get(),
                                        model.progress.map(share -> "Trying other spellings… "
                                                + Math.round(100 * share.doubleValue()) + "%")),
                                evidence(model.history.get(), new SimpleStringProperty("Then your history…")),
                                Ui.text(model.notes, "muted"));
            }
        });
        var scroll = Ui.styled(Layouts.scroll(proof), "framed");
        scroll.setPrefWidth(0);
        return scroll;
    }

    private static Node evidence(ProtectionProof.@Nullable ProofLine found, ObservableValue<String> waiting) {
        if (found == null) {
            return Ui.text(waiting, "muted");
        }
        var lines = new VBox(Layouts.GAP / 2.0, Ui.hiddenIfEmpty(found.tone().text(found.headline())));
        found.calls().forEach(call -> lines.getChildren().add(Ui.withTooltip(Ui.label(call, "mono"), call)));
        return lines;
    }

    private Node list() {
        TableView<ListedProtection> table = Tables.table("Protections");
        table.setItems(model.listed);
        table.setPlaceholder(Ui.note("Nothing yet. What you add is listed here, where you can change or remove it."));
        Tables.text(table, "What", 260, row -> row.protection().title());
        Tables.text(table, "Then", 190, row -> effect(row.protection()));
        Tables.text(
                table, "For whom", 150, row -> audience(row.list().settings().layer()));
        Tables.text(table, "Message", 240, row -> row.protection().message());
        Tables.column(
                table,
                "",
                50,
                row -> Ui.styled(
                        Ui.iconButton("Remove " + row.protection().title(), Feather.TRASH_2, () -> model.remove(row)),
                        Styles.SMALL));
        table.getSelectionModel().selectedItemProperty().subscribe((old, row) -> {
            if (row != null) {
                model.edit(row);
            }
        });
        model.edited.subscribe((old, row) -> {
            if (row == null) {
                table.getSelectionModel().clearSelection();
            }
        });
        return Ui.styled(table, "framed");
    }

    private static String effect(Protection protection) {
        String what = switch (protection.kind()) {
            case COMMAND -> "the command";
            case PATH -> protection.strict() ? "any access" : "a change";
            case BRANCH -> protection.strict() ? "any commit or push" : "a rewrite";
        };
        return what + (protection.ask() ? " asks" : " is denied");
    }

    private static KindWords words(Guarded kind) {
        return switch (kind) {
            case COMMAND -> new KindWords("a command", "Command to stop", "kubectl delete", "");
            case PATH -> new KindWords("files", "Folder, file or glob", "migrations/", "Stop reading too");
            case BRANCH -> new KindWords("a branch", "Branch", "main", "Stop any direct commit or push too");
        };
    }

    private static String audience(Layer layer) {
        return switch (layer) {
            case LOCAL -> "me, in this project";
            case USER -> "me, in all projects";
            default -> "the team";
        };
    }
}
