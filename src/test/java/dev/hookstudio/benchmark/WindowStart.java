package dev.hookstudio.benchmark;

import dev.hookstudio.TestProject;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.paint.Color;
import javafx.stage.Stage;

/** Times a window from outside: until the colour of its selected button is on the screen. */
record WindowStart(Benchmark benchmark) {
    private static final int ACCENT = 0xFF0969DA;

    void measure() throws Exception {
        TestProject project = benchmark.project("window");
        new ProcessBuilder(
                        "cp",
                        "-Rp",
                        "sample-projects/security-guard/.",
                        project.root().toString())
                .start()
                .waitFor();
        Benchmark.compare(
                "Start to a usable window",
                Benchmark.ROUNDS,
                () -> untilPainted(benchmark.command(project)),
                () -> untilPainted(Benchmark.java(Bare.class)));
    }

    private static double untilPainted(List<String> command) throws Exception {
        var screen = new java.awt.Robot();
        var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        long start = System.nanoTime();
        Process window = builder.start();
        while (screen.getPixelColor(14, 60).getRGB() != ACCENT) {
            if (Benchmark.since(start) > 60) {
                throw new TimeoutException("nothing was painted by " + command);
            }
            Thread.sleep(10);
        }
        double seconds = Benchmark.since(start);
        new ProcessBuilder(
                        "xdotool",
                        "search",
                        "--onlyvisible",
                        "--name",
                        "Hook Studio",
                        "windowfocus",
                        "sleep",
                        "1",
                        "key",
                        "--window",
                        "0",
                        "ctrl+q")
                .start()
                .waitFor();
        window.waitFor();
        return seconds;
    }

    /** The baseline. */
    public static final class Bare {
        private Bare() {}

        public static void main(String[] arguments) {
            Platform.startup(() -> {
                var stage = new Stage();
                stage.setTitle("Not Hook Studio");
                stage.setScene(new Scene(new Group(new Label("Hello")), 1280, 800, Color.web("#0969da")));
                stage.getScene().setOnKeyPressed(event -> stage.close());
                stage.setX(0);
                stage.setY(0);
                stage.show();
            });
        }
    }
}
