package dev.hookstudio.ui.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.config.Configuration;
import dev.hookstudio.dispatch.Answers;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.ui.Studio;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The event on the bench, and what came of running it. */
final class BenchViewModel {
    /** A finished run, and what it ran on. */
    record Result(Trial trial, Trace trace, Optional<Trace> nextStop, List<Object> hooks) {}

    /** The event as JSON: the truth that the form and the editor both change. */
    final StringProperty eventText = new SimpleStringProperty("");

    final StringProperty filesText = new SimpleStringProperty("");
    final ObjectProperty<List<String>> skills = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Answers> answers = new SimpleObjectProperty<>(Answers.NONE);
    final ObjectProperty<@Nullable Result> result = new SimpleObjectProperty<>();
    final BooleanProperty running = new SimpleBooleanProperty();

    /** Goes up when everything is replaced, so that forms are made again. */
    final IntegerProperty loads = new SimpleIntegerProperty();

    private final Studio studio;
    private final List<Invocation> live = new CopyOnWriteArrayList<>();
    private Runnable cancel = () -> {};

    BenchViewModel(Studio studio) {
        this.studio = studio;
        load(studio.config().handlers().stream()
                .filter(Handler::isActive)
                .min(Comparator.comparing((Handler handler) -> !handler.event().equals("PreToolUse"))
                        .thenComparing(handler -> !handler.matcher().equals("Bash")))
                .map(handler -> Trial.reaching(handler, studio.places()))
                .orElse(Trial.of(Catalogue.sample(
                        Catalogue.get("PreToolUse"), "Bash", studio.places().project()))));
    }

    void sample(EventSpec spec, String tool) {
        load(new Trial(Catalogue.sample(spec, tool, studio.places().project()), skills.get(), Map.of(), answers.get()));
    }

    void load(Trial trial) {
        ObjectNode files = Json.object();
        trial.files().forEach(files::put);
        eventText.set(Json.pretty(trial.event().input()));
        filesText.set(Json.pretty(files));
        skills.set(trial.skills());
        answers.set(trial.answers());
        result.set(null);
        loads.set(loads.get() + 1);
    }

    /** The trial as it stands, or an error that names the field and the line. */
    Trial trial() {
        return new Trial(
                parsed("The event", eventText.get(), HookEvent::parse),
                skills.get(),
                parsed("The files", filesText.get(), text -> Trial.files(Json.parse(text))),
                answers.get());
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

    boolean isStale() {
        Result last = result.get();
        return last != null
                && !(problem().isEmpty()
                        && last.trial().equals(trial())
                        && last.hooks().equals(hooks()));
    }

    /** The handlers that are running now. */
    List<Invocation> live() {
        return List.copyOf(live);
    }

    /** Runs the event, or one handler alone. A real model is asked only through the program given here. */
    void run(@Nullable Handler alone, @Nullable Path modelProgram) {
        if (running.get() || !studio.attempt(this::trial)) {
            return;
        }
        Trial trial = trial();
        List<Object> hooks = hooks();
        Overlay drafts = studio.drafts().overlay();
        HandlerRunner.Factory runners = watched(studio.runners(modelProgram));
        boolean repeatable = alone == null
                && modelProgram == null
                && !studio.unsandboxed().get()
                && !studio.grants().get().network();
        running.set(true);
        cancel = studio.work()
                .start(
                        "Running " + trial.event().title(),
                        () -> {
                            var bench = new Bench(Configuration.load(studio.places(), drafts), runners);
                            Trace trace = alone == null ? bench.run(trial) : bench.runAlone(trial, alone);
                            return new Result(
                                    trial, trace, repeatable ? bench.nextStop(trial, trace) : Optional.empty(), hooks);
                        },
                        result::set,
                        () -> running.set(false));
    }

    void cancel() {
        cancel.run();
    }

    List<Object> hooks() {
        return List.of(studio.snapshot().get().stamp().hooks(), studio.grants().get());
    }

    private HandlerRunner.Factory watched(HandlerRunner.Factory runners) {
        return stage -> new HandlerRunner() {
            private final HandlerRunner runner = runners.open(stage);

            @Override
            public Execution run(Invocation invocation) throws InterruptedException {
                live.add(invocation);
                try {
                    return runner.run(invocation);
                } finally {
                    live.remove(invocation);
                }
            }

            @Override
            public void close() {
                runner.close();
            }
        };
    }

    private static <T> T parsed(String name, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (SyntaxException e) {
            throw new InputException(name + ", line " + new Lines(text).line(e.offset()) + ": " + e.problem(), e);
        }
    }
}
