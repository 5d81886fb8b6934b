package dev.hookstudio.benchmark;

import dev.hookstudio.TestProject;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.shell.MainWindow;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.stage.Stage;

/** Opens a million events in the window, scrolls, filters and cancels, and times how long the UI thread keeps a task waiting. */
final class Stalls {
    private final Stage stage = new Stage();
    private final MainWindow window;

    private Stalls(TestProject project) {
        window = new MainWindow(stage, project.places(), project.studioHome(), Path.of("sample-projects"));
        window.show(true);
    }

    static void measure(TestProject project) throws Exception {
        Workloads.hooks(project, List.of(Workloads.JQ_GUARD));
        Path few = Workloads.inputs(project, "few.jsonl", 1_000, 10);
        Path million = Workloads.inputs(project, "million.jsonl", 1_000_000, 1_000);
        Platform.startup(() -> {});
        Stalls stalls = onUi(() -> new Stalls(project));
        longestWait(() -> stalls.window.context().isPresent());
        // The first use of a screen loads its classes, whatever the recording.
        stalls.browse(few);
        double[] small = stalls.browse(few);
        double[] large = stalls.browse(million);
        Benchmark.compare("First rows of a million events, beside a thousand", 1, () -> large[0], () -> small[0]);
        Benchmark.compare(
                "Longest stall of the UI thread on a million events, beside a thousand",
                1,
                () -> large[1],
                () -> small[1]);
    }

    /** The seconds until the first rows, and the longest stall. */
    private double[] browse(Path recording) throws Exception {
        Context context = onUi(() -> window.context().orElseThrow());
        BooleanSupplier idle = () -> context.studio().work().status().get().isEmpty();
        long start = System.nanoTime();
        Platform.runLater(() -> {
            context.navigator().openRecording(recording);
            Optional.ofNullable(table()).ifPresent(table -> table.setItems(FXCollections.observableArrayList()));
        });
        double worst = longestWait(() -> table() != null && !table().getItems().isEmpty());
        double firstRows = Benchmark.since(start);
        worst = Math.max(worst, longestWait(idle));
        var random = new Random(1);
        for (int i = 0; i < 10; i++) {
            worst = Math.max(
                    worst,
                    after(
                            () -> table().scrollTo(
                                            random.nextInt(table().getItems().size())),
                            idle));
        }
        for (String query : List.of("publish", "tool:Bash -git", "")) {
            worst = Math.max(
                    worst, after(() -> ((TextField) stage.getScene().lookup("#filter-events")).setText(query), idle));
        }
        worst = Math.max(worst, after(() -> context.navigator().openRecording(recording), () -> true));
        return new double[] {firstRows, Math.max(worst, after(context.studio().work()::cancelAll, idle))};
    }

    private TableView<?> table() {
        return stage.getScene().getRoot().lookupAll(".table-view").stream()
                .map(TableView.class::cast)
                .findFirst()
                .orElse(null);
    }

    private static double after(Runnable action, BooleanSupplier done) throws Exception {
        Platform.runLater(action);
        long start = System.nanoTime();
        return longestWait(() -> Benchmark.since(start) > 0.7 && done.getAsBoolean());
    }

    private static double longestWait(BooleanSupplier until) throws Exception {
        double worst = 0;
        for (boolean done = false; !done; Thread.sleep(5)) {
            long asked = System.nanoTime();
            done = onUi(until::getAsBoolean);
            worst = Math.max(worst, Benchmark.since(asked));
        }
        return worst;
    }

    private static <T> T onUi(Supplier<T> task) throws Exception {
        return CompletableFuture.supplyAsync(task, Platform::runLater).get();
    }
}
