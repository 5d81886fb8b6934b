package dev.hookstudio.ui;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Runs jobs off the UI thread, shows that they run, and brings their results back to it. */
public final class BackgroundJobs {
    /** A job. It is cancelled by an interrupt. */
    public interface Task<T> {
        T call() throws InterruptedException, IOException;
    }

    private final Executor background;
    private final Executor ui;
    private final Consumer<Throwable> onFailure;
    private final List<RunningJob> shown = new ArrayList<>();
    private final StringProperty status = new SimpleStringProperty("");

    public BackgroundJobs(Executor background, Executor ui, Consumer<Throwable> onFailure) {
        this.background = background;
        this.ui = ui;
        this.onFailure = onFailure;
    }

    /** The title of the latest job that still runs; empty if none does. */
    public ReadOnlyStringProperty status() {
        return status;
    }

    /** Lets a job run something on the UI thread. */
    public void onUi(Runnable action) {
        ui.execute(action);
    }

    /** Starts a job that is not shown in the status bar. */
    public <T> Runnable start(Task<T> task, Consumer<T> done) {
        return start("", task, done);
    }

    public <T> Runnable start(String title, Task<T> task, Consumer<T> done) {
        return start(title, task, done, () -> {});
    }

    /**
     * Starts a job, and returns what cancels it. The last action runs however the job ends, after the others.
     * A job without a title is not shown, and the user cannot cancel it.
     */
    public <T> Runnable start(String title, Task<T> task, Consumer<T> done, Runnable always) {
        var job = new RunningJob(title);
        if (!title.isEmpty()) {
            shown.add(job);
            status.set(title);
        }
        background.execute(() -> {
            Runnable outcome = job.begin() ? attempt(task, done) : () -> {};
            job.end();
            ui.execute(() -> {
                shown.remove(job);
                status.set(shown.isEmpty() ? "" : shown.get(shown.size() - 1).title);
                try {
                    if (!job.isCancelled()) {
                        outcome.run();
                    }
                } finally {
                    always.run();
                }
            });
        });
        return job::cancel;
    }

    public void cancelAll() {
        shown.forEach(RunningJob::cancel);
    }

    public LatestJob latest() {
        return new LatestJob();
    }

    /** Runs one job at a time. Starting a job cancels the previous one, so an old result never replaces a newer one. */
    public final class LatestJob {
        private Runnable cancel = () -> {};

        public <T> void start(Task<T> task, Consumer<T> done) {
            start("", task, done);
        }

        public <T> void start(String title, Task<T> task, Consumer<T> done) {
            cancel();
            cancel = BackgroundJobs.this.start(title, task, done);
        }

        public void cancel() {
            cancel.run();
        }
    }

    private <T> Runnable attempt(Task<T> task, Consumer<T> done) {
        try {
            T result = task.call();
            return () -> done.accept(result);
        } catch (InterruptedException e) {
            return () -> {};
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return () -> onFailure.accept(e);
        }
    }

    private static final class RunningJob {
        private final String title;
        private @Nullable Thread thread;
        private boolean cancelled;

        RunningJob(String title) {
            this.title = title;
        }

        synchronized boolean begin() {
            thread = Thread.currentThread();
            return !cancelled;
        }

        /** Clears the interrupt, because the pool reuses this thread for other jobs. */
        synchronized void end() {
            thread = null;
            Thread.interrupted();
        }

        synchronized void cancel() {
            cancelled = true;
            if (thread != null) {
                thread.interrupt();
            }
        }

        synchronized boolean isCancelled() {
            return cancelled;
        }
    }
}
