package dev.hookstudio.sandbox.runner;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.sandbox.process.Launch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Counts the handlers of other events that the studio runs beside one handler. Under Claude Code they would not be
 * there, so a timeout that they may have caused is no verdict.
 */
final class Crowding implements AutoCloseable {
    /** All runners of this process share its processors. */
    private static final List<Crowding> RUNNING = new ArrayList<>();

    /** A handler that lost less than this part of its time was waiting for something else. */
    private static final double NOTICEABLE = 0.1;

    private final HookEvent event;
    private volatile long mostRivals;

    private Crowding(HookEvent event) {
        this.event = event;
    }

    static Crowding around(HookEvent event) {
        var started = new Crowding(event);
        synchronized (RUNNING) {
            RUNNING.add(started);
            RUNNING.forEach(Crowding::countRivals);
        }
        return started;
    }

    /** Why a run that took too long might have been in time alone, if it might. */
    Optional<String> doubtAbout(Launch.Exit exit, Duration timeout, int processors) {
        double lostMillis = (double) exit.processorTime().toMillis() * mostRivals / processors;
        return exit.code() == null && lostMillis >= NOTICEABLE * timeout.toMillis()
                ? Optional.of("It timed out while the studio's parallel jobs competed with it for the processor."
                        + " Run this event alone, or replay with --jobs 1")
                : Optional.empty();
    }

    @Override
    public void close() {
        synchronized (RUNNING) {
            RUNNING.remove(this);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two sessions may have equal events.
    private void countRivals() {
        mostRivals = Math.max(
                mostRivals,
                RUNNING.stream().filter(other -> other.event != event).count());
    }
}
