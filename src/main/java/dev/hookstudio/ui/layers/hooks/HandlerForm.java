package dev.hookstudio.ui.layers.hooks;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.protect.ProtectionScript;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.MissingScript;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.FoldButton;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.parts.FieldInput;
import dev.hookstudio.ui.layers.parts.FormField;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The selected handler's form. Controls are kept while the selection lasts, and notes go below them, so typing is not disturbed. */
public final class HandlerForm extends BorderPane {
    /** More would leave no room for the fields. Problems has them all. */
    private static final int MAX_NOTES = 2;

    private final Context context;
    private final Studio studio;
    private final HooksViewModel layers;
    private final HandlerFormViewModel model;
    private final Label title = Ui.label("", "strong");

    private final CheckBox wholeGroup = Ui.named(new CheckBox(), "Change the whole group");
    private final ScrollPane body = Layouts.keepScrollPosition(Layouts.scroll(new Pane()));
    private final VBox notes = new VBox();
    private final Label explanation = Ui.note("");
    private final Node ruleTrial;
    private final Button more;
    private final Node actionsWhenOn;
    private final Button switchOn;
    private final Button test;

    public HandlerForm(Context context, HooksViewModel layers, HandlerActions actions) {
        this.context = context;
        this.studio = context.studio();
        this.layers = layers;
        this.model = new HandlerFormViewModel(studio);
        this.ruleTrial = ruleTrial();
        this.more = new FoldButton("More options", model.moreShown);
        explanation.textProperty().bind(model.matcherExplanation);
        this.switchOn = Ui.button("Switch on", () -> layers.selectedCard().ifPresent(layers::toggle), Styles.ACCENT);
        this.test = Ui.button(
                "Test in Bench", Feather.PLAY, () -> context.navigator().testInBench(selected()));
        this.actionsWhenOn = Layouts.keepWidth(Layouts.row(
                test,
                Menus.button("Move to", () -> actions.destinations(selected(), false)),
                Menus.button("More", () -> actions.menu(layers.selectedCard().orElseThrow()))));
        setTop(Layouts.bar(title, Layouts.spacer(), actionsWhenOn, switchOn));
        setCenter(body);
        setBottom(notes);
        setMinSize(0, 0);

        Listeners.watch(model.wholeGroup, wholeGroup::setSelected);
        wholeGroup.setOnAction(event -> model.changeWholeGroup(wholeGroup.isSelected()));
        wholeGroup.setTooltip(Ui.tooltip("Otherwise a changed matcher moves this handler into a group of its own."));
        Listeners.watch(model.groupSize, size -> {
            wholeGroup.setText("Change all " + size + " handlers that share this matcher");
            Layouts.show(wholeGroup, size.intValue() > 1);
        });
        Listeners.watch(List.of(model.upFront, model.moreShown), () -> Focus.keep(this, () -> body.setContent(form())));
        studio.selection().changes().subscribe((old, now) -> body.setVvalue(0));
        Listeners.watch(List.of(studio.selection().handler(), studio.snapshot()), this::describe);
    }

    /** Gives the focus to the first field, or to the one thing that can be done with a switched-off handler. */
    public void focus() {
        Optional.ofNullable(switchOn.isVisible() ? switchOn : body.lookup(".text-input"))
                .ifPresent(Node::requestFocus);
    }

    private void describe() {
        layers.selectedCard().ifPresent(card -> {
            Handler handler = card.handler();
            title.setText(handler.source().title() + " › " + handler.event() + " › " + handler.name());
            Layouts.show(switchOn, card.parked() != null);
            Layouts.show(actionsWhenOn, card.parked() == null);
            test.setDisable(Catalogue.find(handler.firesOn()).isEmpty());
            var worstFirst = card.findings().stream().sorted(Comparator.comparing(Finding::severity));
            notes.getChildren()
                    .setAll(worstFirst.limit(MAX_NOTES).map(this::note).toList());
            if (!card.idle().isEmpty() && notes.getChildren().isEmpty()) {
                notes.getChildren().add(Tone.NONE.banner(Ui.text(card.idle() + ".")));
            }
        });
    }

    private Node note(Finding finding) {
        HBox banner = Tone.of(finding.severity()).banner(Ui.text(finding.message()));
        MissingScript.offer(context, finding).ifPresent(banner.getChildren()::add);
        return banner;
    }

    private Node form() {
        GridPane form = Ui.styled(Forms.form(), "padded");
        form.disableProperty().bind(model.editable.not());
        List<FormField> upFront = model.upFront.get();
        boolean usualType = selected().text("type").equals(Words.id(HandlerType.COMMAND));
        if (!usualType) {
            Forms.addRow(form, "type", type(selected()));
        }
        upFront.forEach(field -> addField(form, field));
        if (ProtectionScript.isRunBy(selected())) {
            Forms.addRow(
                    form,
                    "",
                    Ui.button(
                            "Edit protections",
                            Feather.SHIELD,
                            () -> context.navigator().addHook("", "")));
        }
        form.add(more, 0, form.getRowCount(), GridPane.REMAINING, 1);
        if (model.moreShown.get()) {
            if (usualType) {
                Forms.addRow(form, "type", type(selected()));
            }
            model.fields.get().stream()
                    .filter(field -> !upFront.contains(field))
                    .forEach(field -> addField(form, field));
        }
        return form;
    }

    private void addField(GridPane form, FormField field) {
        Supplier<OutsideChanges.Hold> hold = model.hold(field);
        var input = new FieldInput(field, focused -> studio.hold(hold, focused));
        if (field.field.name().equals("if")) {
            input.getChildren().add(ruleTrial);
        }
        Forms.addRow(form, field.field.name(), input);
        if (field.field.equals(HandlerFormViewModel.MATCHER)) {
            Forms.addRow(form, "", new VBox(4, wholeGroup, explanation));
        }
    }

    private Node type(Handler handler) {
        Optional<EventSpec> spec = Catalogue.find(handler.firesOn());
        List<HandlerType> types = Stream.of(HandlerType.values())
                .filter(one -> one == handler.type()
                        || spec.map(known -> known.takes(one)).orElse(true))
                .toList();
        HandlerType current = HandlerType.named(handler.text("type")).orElse(null);
        return Choices.choice("Handler type", types, Words::id, current, type -> layers.setType(selected(), type));
    }

    private Node ruleTrial() {
        TextField sample = Ui.field("Sample for if", "A command or a path to try the rule on");
        sample.textProperty().bindBidirectional(model.ruleSample);
        Label result = Ui.text(model.ruleExplanation, "muted");
        VBox box = new VBox(2, Layouts.row(Layouts.keepWidth(Ui.muted("Try")), Layouts.grow(sample)), result);
        Listeners.watch(model.ruleExplanation, text -> Layouts.show(box, !text.isEmpty()));
        return box;
    }

    private Handler selected() {
        return requireNonNull(studio.selection().handler().get());
    }
}
