package dev.hookstudio.ui;

import dev.hookstudio.TestProject;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A studio without a window, whose jobs run and whose results arrive only when a test says so, in any order. */
public final class SteppedStudio {
    private final List<Runnable> jobs = new ArrayList<>();
    private final List<Runnable> results = new CopyOnWriteArrayList<>();
    private final List<String> messages = new ArrayList<>();
    private final Studio studio;

    public SteppedStudio(TestProject project) {
        var work = new BackgroundJobs(jobs::add, results::add, this::failed);
        studio = new Studio(
                project.places(),
                new Studio.Services(project.studioHome(), Sandbox.ofThisSystem(), work, messages::add));
    }

    public Studio studio() {
        return studio;
    }

    public List<String> messages() {
        return messages;
    }

    /** How many jobs have not run. */
    public int pending() {
        return jobs.size();
    }

    /** Runs one job, and keeps its result back. */
    public void run(int index) {
        jobs.remove(index).run();
    }

    /** Hands over all results that were kept back. */
    public void deliver() {
        while (!results.isEmpty()) {
            results.remove(0).run();
        }
    }

    public void step(int index) {
        run(index);
        deliver();
    }

    public void settle() {
        deliver();
        while (pending() > 0) {
            step(0);
        }
    }

    /** Takes a snapshot, as the window does once a second. */
    public void poll() {
        studio.refresh();
        settle();
    }

    private void failed(Throwable error) {
        if (!(error instanceof InputException)) {
            throw new AssertionError(error);
        }
        messages.add(error.getMessage());
    }
}
