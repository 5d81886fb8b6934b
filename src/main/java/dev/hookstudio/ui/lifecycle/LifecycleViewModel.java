package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.bench.Trial;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.draft.Parking;
import dev.hookstudio.dispatch.Dispatcher;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.report.EventFacts;
import dev.hookstudio.report.EventProblems;
import dev.hookstudio.report.diagram.Diagram;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.trace.RecordedTrial;
import dev.hookstudio.ui.common.widgets.Listeners;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The diagram of the open project, and the event that is being explained. */
final class LifecycleViewModel {
    /** For one input: the event's handlers, those that are switched off, their findings, and which step decides. */
    record Forecast(
            HookEvent input,
            List<Planner.Candidate> candidates,
            List<Parking.Parked> switchedOff,
            List<Finding> problems,
            Optional<OrderForecast> order) {}

    final BooleanProperty onlyUsed = new SimpleBooleanProperty();
    final ObjectProperty<EventSpec> event = new SimpleObjectProperty<>(Catalogue.get("PreToolUse"));

    /** What the user tries in the field that matchers test. */
    final StringProperty value = new SimpleStringProperty("");

    /** The command or file of the tried tool call, for {@code if} and permission rules. */
    final StringProperty argument = new SimpleStringProperty("");

    final ObjectProperty<Diagram> diagram = new SimpleObjectProperty<>();
    /** Null until the first one is made. */
    final ObjectProperty<@Nullable Forecast> forecast = new SimpleObjectProperty<>();

    private final Studio studio;
    private final PlaybackViewModel playback;
    private final BackgroundJobs.LatestJob planning;
    private boolean filling;

    LifecycleViewModel(Studio studio, PlaybackViewModel playback) {
        this.studio = studio;
        this.playback = playback;
        this.planning = studio.work().latest();
        openOnEventsInUse();
        value.set(new EventFacts(event.get()).usualValue());
        event.subscribe((old, spec) -> {
            if (!filling) {
                fill(spec, new EventFacts(spec).usualValue(), "");
            }
        });
        Listeners.onChange(List.of(event, value, argument), () -> {
            if (!filling) {
                playback.releasePanel();
                plan();
            }
        });
        playback.played.subscribe((old, step) -> {
            if (step != null) {
                follow(step.event());
            }
            plan();
        });
        Listeners.watch(
                studio.selection().changes(),
                pick -> Optional.ofNullable(studio.selection().handler().get())
                        .flatMap(handler -> Catalogue.find(handler.firesOn()))
                        .ifPresent(event::set));
        Listeners.watch(List.of(studio.snapshot(), onlyUsed, playback.timeline), this::draw);
        Listeners.watch(studio.snapshot(), now -> plan());
    }

    /** What Test in Bench opens: the played event, or else the user's own. */
    Trial trial() {
        ReplayStep played = playback.played.get();
        return played == null ? Trial.of(Trial.inMode(sample(), "")) : RecordedTrial.of(played);
    }

    private HookEvent sample() {
        HookEvent sample = new EventFacts(event.get())
                .sample(value.get(), argument.get(), studio.places().project());
        Permissions permissions = studio.config().effective().permissions();
        PermissionMode mode = permissions.modeOf(Trial.inMode(sample, "")).orElseThrow();
        return Trial.inMode(sample, mode.id());
    }

    private void follow(HookEvent input) {
        Catalogue.find(input.name()).ifPresent(spec -> {
            // The fields hold one line. The forecast is made from the event itself.
            String subject =
                    input.subject().replace(studio.places().project() + "/", "").replaceAll("\\p{Cntrl}+", " ");
            fill(spec, input.text(spec.matcherField()), spec.isAboutTool() ? Words.brief(subject, 1000) : "");
        });
    }

    private void fill(EventSpec spec, String tried, String subject) {
        filling = true;
        event.set(spec);
        value.set(tried);
        argument.set(subject);
        filling = false;
    }

    /** The matcher of a hook that is added from here. */
    String matcher() {
        return event.get().isAboutTool() ? value.get() : "";
    }

    private Map<String, List<Finding>> problemsByEvent() {
        return EventProblems.of(studio.snapshot().get().findings());
    }

    private void draw() {
        List<Handler> off = studio.snapshot().get().parkedHandlers();
        EffectiveConfig config = studio.config().effective();
        Set<String> problems = problemsByEvent().keySet();
        diagram.set(
                onlyUsed.get()
                        ? Diagram.inUse(config, off, problems, playedEvents())
                        : new Diagram(config, off, problems, false));
    }

    /** Playback lights each event of its recording, whether it has a handler or not. */
    private Set<String> playedEvents() {
        return Stream.ofNullable(playback.timeline.get())
                .flatMap(timeline -> timeline.frames().stream())
                .map(PlaybackViewModel.PlaybackFrame::event)
                .collect(Collectors.toSet());
    }

    /** A project without hooks sees every event, since there would be nothing to choose from. */
    private void openOnEventsInUse() {
        onlyUsed.set(true);
        draw();
        List<String> shown =
                diagram.get().tiles().stream().map(Diagram.Tile::event).toList();
        if (shown.isEmpty()) {
            onlyUsed.set(false);
        } else if (!shown.contains(event.get().name())) {
            event.set(Catalogue.get(shown.get(0)));
        }
    }

    /** Matches in the background, because a user's regex can be slow. */
    private void plan() {
        EffectiveConfig config = studio.config().effective();
        ReplayStep played = playback.played.get();
        HookEvent input = played == null ? sample() : played.event();
        Session session = played == null ? Session.NEW : played.current().session();
        List<Parking.Parked> off = studio.snapshot().get().parked().stream()
                .filter(parked -> parked.handler().firesOn().equals(input.name()))
                .toList();
        List<Finding> problems = problemsByEvent().getOrDefault(input.name(), List.of());
        BackgroundJobs.Task<Forecast> job = () -> {
            Trace trace = played == null
                    ? new Dispatcher(config, new RealPaths()).dispatch(input, session, HandlerRunner.MATCH_ONLY)
                    : played.trace();
            List<Planner.Candidate> candidates = new Planner(config).plan(input, session);
            return new Forecast(input, candidates, off, problems, OrderForecast.of(trace, config));
        };
        planning.start(job, forecast::set);
    }
}
