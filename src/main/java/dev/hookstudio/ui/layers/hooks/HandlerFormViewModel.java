package dev.hookstudio.ui.layers.hooks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.layers.parts.FormField;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The selected handler's fields. They read the drafts directly, because a snapshot lags behind typing. */
final class HandlerFormViewModel {
    static final Field MATCHER = Field.optional("matcher", Field.JsonType.TEXT, "Empty matches everything");

    /** Replaced only when another handler is selected, or this one gets another type. */
    final ObjectProperty<List<FormField>> fields = new SimpleObjectProperty<>(List.of());

    /** The fields above "More options": the matcher, the required ones and those that are set. */
    final ObjectProperty<List<FormField>> upFront = new SimpleObjectProperty<>(List.of());

    final BooleanProperty moreShown = new SimpleBooleanProperty();
    final BooleanProperty editable = new SimpleBooleanProperty();
    /** How many handlers share the matcher, or did when the user began to change it. */
    final IntegerProperty groupSize = new SimpleIntegerProperty();

    final BooleanProperty wholeGroup = new SimpleBooleanProperty();
    final StringProperty matcherExplanation = new SimpleStringProperty("");
    final StringProperty ruleSample = new SimpleStringProperty("git push origin main");
    final StringProperty ruleExplanation = new SimpleStringProperty("");

    private record FormShape(int pick, String event, String type) {}

    /** Each keystroke is applied to the file's text from before the first one, so that splitting the group can be reverted exactly. */
    private record MatcherEdit(String before, Pointer place, int groupSize, String after) {}

    private final Studio studio;
    private final BackgroundJobs.LatestJob matching;
    private final BackgroundJobs.LatestJob tryingRule;
    private @Nullable FormShape shape;
    private @Nullable MatcherEdit matcherEdit;

    HandlerFormViewModel(Studio studio) {
        this.studio = studio;
        this.matching = studio.work().latest();
        this.tryingRule = studio.work().latest();
        Listeners.watch(
                List.of(studio.selection().handler(), studio.selection().changes(), studio.revision()), this::sync);
        ruleSample.subscribe((old, now) -> explainRule());
        moreShown.subscribe((old, now) -> keepSetFieldsInView());
    }

    FormField field(String name) {
        return fields.get().stream()
                .filter(known -> known.field.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Applies the matcher to all handlers of the group, or to the selected one alone. */
    void changeWholeGroup(boolean all) {
        wholeGroup.set(all);
        FormField matcher = field(MATCHER.name());
        matcher.typed(matcher.text.get());
    }

    /** Holds back a change on disk to this field's value while the field has the focus. */
    Supplier<OutsideChanges.Hold> hold(FormField input) {
        Path file = selected().source().file();
        return () -> {
            Handler mine = studio.selection().handler().get();
            Function<String, Optional<Handler>> tracker = studio.selection().tracker();
            return new OutsideChanges.Hold(
                    file,
                    text -> mine != null
                            && tracker.apply(text)
                                    .filter(theirs -> theirs.event().equals(mine.event())
                                            && theirs.text("type").equals(mine.text("type"))
                                            && value(theirs, input.field).equals(value(mine, input.field)))
                                    .isEmpty());
        };
    }

    private void sync() {
        Handler handler = studio.selection().handler().get();
        editable.set(handler != null
                && studio.selection().isEditable()
                && handler.fields().isObject()
                && HookEdits.isGrouped(handler.pointer()));
        if (handler == null) {
            return;
        }
        var now = new FormShape(studio.selection().changes().get(), handler.event(), handler.text("type"));
        if (!now.equals(shape)) {
            shape = now;
            matcherEdit = null;
            wholeGroup.set(false);
            List<FormField> made = Stream.concat(Stream.of(MATCHER), handler.type().fields().stream())
                    .map(field -> new FormField(field, value -> write(field, value)))
                    .toList();
            made.forEach(input -> input.show(value(handler, input.field)));
            fields.set(made);
            bringSetFieldsUp();
            Listeners.watch(field(MATCHER.name()).text, text -> explainMatcher());
            Listeners.watch(field("if").text, text -> explainRule());
        }
        fields.get().forEach(input -> input.show(value(handler, input.field)));
        groupSize.set(editable.get() ? matcherEdit(handler).groupSize() : 1);
        keepSetFieldsInView();
    }

    /** While "More options" is open nothing moves, since the user may be typing there. */
    private void keepSetFieldsInView() {
        if (!moreShown.get()) {
            bringSetFieldsUp();
        }
    }

    /** A field that has been emptied stays, so that it does not vanish under the caret. */
    private void bringSetFieldsUp() {
        upFront.set(fields.get().stream()
                .filter(input -> input.field.equals(MATCHER)
                        || input.field.required()
                        || !input.text.get().isEmpty()
                        || upFront.get().contains(input))
                .toList());
    }

    private static JsonNode value(Handler handler, Field field) {
        if (!field.equals(MATCHER)) {
            return handler.fields().path(field.name());
        }
        return handler.matcher().isEmpty() ? MissingNode.getInstance() : TextNode.valueOf(handler.matcher());
    }

    private boolean write(Field field, JsonNode value) {
        if (!editable.get()) {
            return false;
        }
        Handler handler = selected();
        Path file = handler.source().file();
        boolean typing = field.kind() != Field.JsonType.FLAG && field.choices().isEmpty();
        return studio.editSelected(typing ? studio.selection().changes().get() + field.name() : "", step -> {
            if (field.equals(MATCHER)) {
                return writeMatcher(step, handler, value.asText());
            }
            step.edit(file, document -> HookEdits.setField(document, handler.pointer(), field.name(), value));
            return handler.pointer();
        });
    }

    private Pointer writeMatcher(Drafts.UndoStep step, Handler handler, String matcher) {
        Path file = handler.source().file();
        MatcherEdit edit = matcherEdit(handler);
        Document before = Documents.parse(file, edit.before());
        boolean changed = !matcher.equals(
                Json.text(before.valueAt(HookEdits.group(edit.place()).then("matcher"))));
        boolean split = changed && edit.groupSize() > 1 && !wholeGroup.get();
        step.edit(
                file,
                document -> split
                        ? HookEdits.split(before, edit.place(), matcher)
                        : changed ? HookEdits.setMatcher(before, edit.place(), matcher) : before);
        matcherEdit = new MatcherEdit(
                edit.before(), edit.place(), edit.groupSize(), step.text(file).orElseThrow());
        return split ? HookEdits.placeAfterSplit(edit.place()) : edit.place();
    }

    private MatcherEdit matcherEdit(Handler handler) {
        Path file = handler.source().file();
        String text = studio.drafts().text(file).orElse("");
        MatcherEdit known = matcherEdit;
        if (known != null && known.after().equals(text)) {
            return known;
        }
        JsonNode group = Documents.parse(file, text).valueAt(handler.pointer().parent());
        return new MatcherEdit(text, handler.pointer(), group.size(), text);
    }

    private void explainMatcher() {
        String text = field(MATCHER.name()).text.get();
        Optional<EventSpec> spec = Catalogue.find(selected().firesOn());
        matching.start(
                () -> spec.map(known -> MatchExplanations.matcher(text, known)).orElse(""), matcherExplanation::set);
    }

    private void explainRule() {
        String rule = field("if").text.get();
        String sample = ruleSample.get();
        Optional<EventSpec> spec = Catalogue.find(selected().firesOn()).filter(known -> !rule.isEmpty());
        tryingRule.start(
                () -> spec.map(known -> MatchExplanations.rule(rule, sample, known, studio.places()))
                        .orElse(""),
                ruleExplanation::set);
    }

    private Handler selected() {
        return requireNonNull(studio.selection().handler().get());
    }
}
