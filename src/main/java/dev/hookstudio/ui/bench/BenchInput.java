package dev.hookstudio.ui.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.SyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** What the user has typed into the bench. It is text, so it may not be a valid trial yet. */
final class BenchInput {
    /** The event as JSON. The form and the editor both change this text. */
    final StringProperty eventText = new SimpleStringProperty("");

    final StringProperty filesText = new SimpleStringProperty("");
    final ObjectProperty<List<String>> skills = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<CannedAnswers> answers = new SimpleObjectProperty<>(CannedAnswers.NONE);

    private final Places places;

    BenchInput(Places places) {
        this.places = places;
    }

    /** All that the user can edit. */
    List<ObservableValue<?>> parts() {
        return List.of(eventText, filesText, skills, answers);
    }

    void replace(Trial trial) {
        ObjectNode files = Json.object();
        trial.files().forEach(files::put);
        eventText.set(Json.pretty(trial.event().input()));
        filesText.set(Json.pretty(files));
        skills.set(trial.skills());
        answers.set(trial.answers());
    }

    /** Parses the input. An error names the field and the line. */
    Trial trial() {
        HookEvent event = parsed("The event", eventText.get(), HookEvent::parse);
        var files = parsed("The files", filesText.get(), text -> Trial.files(Json.parse(text)));
        return new Trial(event, skills.get(), files, answers.get());
    }

    /** Why the input cannot be run; empty if it can. */
    String problem() {
        try {
            trial();
            return "";
        } catch (InputException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** Sets one value of the event. A missing value takes it out. */
    void set(Pointer pointer, JsonNode value) {
        Document document = Document.parse(Document.Syntax.JSON, eventText.get());
        eventText.set((value.isMissingNode() ? document.remove(pointer) : document.set(pointer, value)).text());
    }

    /** Empty while the input cannot be read. */
    Optional<HookEvent> event() {
        return problem().isEmpty() ? Optional.of(trial().event()) : Optional.empty();
    }

    /** The event's main text; empty if it has none. */
    Optional<String> typed() {
        return event().flatMap(event -> CallLines.typed(event, places));
    }

    void type(String text) {
        event().flatMap(event -> CallLines.withTyped(event, text, places))
                .ifPresent(event -> eventText.set(Json.pretty(event.input())));
    }

    /** How many options are set, so that a folded one does not change a result unseen. */
    long optionsSet() {
        return Stream.of(
                        mode().isEmpty() || mode().equals(PermissionMode.DEFAULT.id()),
                        event().map(HookEvent::agentType).orElse("").isEmpty(),
                        skills.get().isEmpty(),
                        answers.get().equals(CannedAnswers.NONE),
                        problem().isEmpty() && trial().files().isEmpty())
                .filter(unset -> !unset)
                .count();
    }

    /** The mode that the event names; empty if it leaves that to the settings, or cannot be read. */
    String mode() {
        return event().map(HookEvent::mode).orElse("");
    }

    void setMode(String mode) {
        set(Pointer.of(Trial.MODE), mode.isEmpty() ? MissingNode.getInstance() : TextNode.valueOf(mode));
    }

    private static <T> T parsed(String name, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (SyntaxException e) {
            throw new InputException(name + ", line " + new Lines(text).line(e.offset()) + ": " + e.problem(), e);
        }
    }
}
