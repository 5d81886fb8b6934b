package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.report.Diagram;
import dev.hookstudio.report.EventFacts;
import dev.hookstudio.report.EventProblems;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.Ui;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The diagram of the open project, and the event that is being explained. */
final class LifecycleViewModel {
    final BooleanProperty onlyUsed = new SimpleBooleanProperty();
    final ObjectProperty<EventSpec> event = new SimpleObjectProperty<>(Catalogue.get("PreToolUse"));

    /** What the user tries in the field that matchers test. */
    final StringProperty value = new SimpleStringProperty("");

    /** The command or file of the tried tool call, for {@code if} rules. */
    final StringProperty argument = new SimpleStringProperty("");

    final ObjectProperty<Diagram> diagram = new SimpleObjectProperty<>();
    final ObjectProperty<List<Planner.Candidate>> candidates = new SimpleObjectProperty<>(List.of());

    private final Studio studio;
    private Runnable cancelPlanning = () -> {};

    LifecycleViewModel(Studio studio) {
        this.studio = studio;
        Ui.watch(event, spec -> {
            value.set(new EventFacts(spec).usualValue());
            argument.set("");
        });
        Stream.of(studio.snapshot(), onlyUsed).forEach(source -> source.addListener((observable, old, now) -> draw()));
        Stream.of(studio.snapshot(), event, value, argument)
                .forEach(source -> source.addListener((observable, old, now) -> plan()));
        Ui.watch(studio.selected(), handler -> {
            if (handler != null) {
                Catalogue.find(handler.firesOn()).ifPresent(event::set);
            }
        });
        draw();
        plan();
    }

    HookEvent sample() {
        return new EventFacts(event.get())
                .sample(value.get(), argument.get(), studio.places().project());
    }

    List<Finding> problems() {
        return problemsByEvent().getOrDefault(event.get().name(), List.of());
    }

    /** The matcher of a hook that is added from here. */
    String matcher() {
        return event.get().isAboutTool() ? value.get() : "";
    }

    private Map<String, List<Finding>> problemsByEvent() {
        return EventProblems.of(studio.snapshot().get().findings());
    }

    private void draw() {
        diagram.set(new Diagram(studio.config().effective(), problemsByEvent().keySet(), onlyUsed.get()));
    }

    /** A regex can take its time, so matching is not done on the UI thread. */
    private void plan() {
        var planner = new Planner(studio.config().effective());
        HookEvent sample = sample();
        cancelPlanning.run();
        cancelPlanning = studio.work().start("Matching", () -> planner.plan(sample, Session.NEW), candidates::set);
    }
}
