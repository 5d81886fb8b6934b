package dev.hookstudio.ui;

import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Runs jobs off the UI thread, shows that they run, and brings their results back to it. */
public final class Work {
    /** A job. It is cancelled by an interrupt. */
    public interface Task<T> {
        T call() throws InterruptedException, IOException;
    }

    private final Executor ui;
    private final Consumer<Throwable> onFailure;
    private final Map<Thread, String> running = new LinkedHashMap<>();
    private final Set<Thread> cancelled = new HashSet<>();
    private final StringProperty status = new SimpleStringProperty("");

    public Work(Executor ui, Consumer<Throwable> onFailure) {
        this.ui = ui;
        this.onFailure = onFailure;
    }

    /** The title of the latest job that still runs; empty if none does. */
    public ReadOnlyStringProperty status() {
        return status;
    }

    /** Hands something to the UI thread from a job. */
    public void onUi(Runnable action) {
        ui.execute(action);
    }

    public <T> Runnable start(String title, Task<T> task, Consumer<T> done) {
        return start(title, task, done, () -> {});
    }

    /** Starts a job, and returns what cancels it. The last action runs however the job ends, after the others. */
    public <T> Runnable start(String title, Task<T> task, Consumer<T> done, Runnable always) {
        Thread thread = new Thread(
                () -> {
                    Runnable outcome = attempt(task, done);
                    Thread self = Thread.currentThread();
                    ui.execute(() -> {
                        running.remove(self);
                        status.set(running.values().stream().reduce("", (earlier, later) -> later));
                        if (!cancelled.remove(self)) {
                            outcome.run();
                        }
                        always.run();
                    });
                },
                title);
        thread.setDaemon(true);
        running.put(thread, title);
        status.set(title);
        thread.start();
        return () -> cancel(thread);
    }

    public void cancelAll() {
        running.keySet().forEach(this::cancel);
    }

    private void cancel(Thread thread) {
        if (running.containsKey(thread)) {
            cancelled.add(thread);
            thread.interrupt();
        }
    }

    private <T> Runnable attempt(Task<T> task, Consumer<T> done) {
        try {
            T result = task.call();
            return () -> done.accept(result);
        } catch (InterruptedException e) {
            return () -> {};
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            return () -> onFailure.accept(e);
        }
    }
}
