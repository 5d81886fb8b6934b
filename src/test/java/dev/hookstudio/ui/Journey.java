package dev.hookstudio.ui;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.ui.shell.MainWindow;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

/** A real window on a scratch project, driven as a user would drive it. Controls are found by ids made from their names. */
@Tag("window")
public abstract class Journey extends ApplicationTest {
    @TempDir
    Path root;

    protected TestProject project;
    protected MainWindow shell;
    private Stage stage;
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();

    @Override
    public void start(Stage given) {
        stage = given;
    }

    @BeforeEach
    void makeProject() {
        project = new TestProject(root);
    }

    @AfterEach
    void closeProject() {
        interact(shell::closeProject);
        assertThat(uncaught).as("errors on the UI thread").isEmpty();
    }

    /** Opens the scratch project as it now is. */
    protected void openProject() {
        launch(true);
        waitFor(() -> shell.context().isPresent());
    }

    protected void openWelcome() {
        launch(false);
    }

    protected void openSample(String name) {
        launch(false);
        clickOn("#try-a-sample").clickOn(name);
        waitFor(() -> shell.context().isPresent());
    }

    protected Studio studio() {
        return shell.context().orElseThrow().studio();
    }

    /** Waits until a condition holds on the UI thread. */
    protected void waitFor(BooleanSupplier condition) {
        try {
            WaitForAsyncUtils.waitFor(
                    60,
                    TimeUnit.SECONDS,
                    () -> WaitForAsyncUtils.asyncFx(condition::getAsBoolean).get());
            WaitForAsyncUtils.waitForFxEvents();
        } catch (TimeoutException e) {
            throw new AssertionError("It never happened. The window says:\n" + visibleText(), e);
        }
    }

    protected void waitForText(String text) {
        waitFor(() -> visibleText().contains(text));
    }

    /** Clicks a control once it is there and enabled. */
    protected void click(String query) {
        waitFor(() -> lookup(query).queryAll().stream()
                .anyMatch(node -> !node.isDisabled()
                        && isShown(node)
                        && node.getLayoutBounds().getWidth() > 0));
        clickOn(query);
    }

    /** Replaces the text of a field by typing. */
    protected void fill(String query, String text) {
        click(query);
        push(KeyCode.CONTROL, KeyCode.A).write(text);
    }

    /** Types key by key. After each, a file of hooks changes outside, and the snapshot that shows it arrives. */
    protected void typeWithSnapshots(String text) {
        for (int i = 0; i < text.length(); i++) {
            write(text.charAt(i));
            String outside = "{\"model\": \"" + UUID.randomUUID() + "\"}";
            Path file = project.write("managed/managed-settings.d/outside.json", outside);
            interact(studio()::refresh);
            waitFor(() -> studio().config()
                    .file(file)
                    .filter(read -> read.text().equals(outside))
                    .isPresent());
        }
    }

    protected String visibleText() {
        return lookup((Predicate<Node>) node -> (node instanceof Text || node instanceof CodeArea) && isShown(node))
                .queryAll()
                .stream()
                .map(node -> node instanceof CodeArea area
                        ? area.getText()
                        : node.getParent() instanceof Labeled label ? label.getText() : ((Text) node).getText())
                .collect(joining("\n"));
    }

    private static boolean isShown(Node node) {
        return node == null || (node.isVisible() && isShown(node.getParent()));
    }

    private void launch(boolean withProject) {
        interact(() -> {
            shell = new MainWindow(
                    stage,
                    project.places(),
                    project.studioHome(),
                    Path.of("sample-projects").toAbsolutePath());
            shell.show(withProject);
            Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> uncaught.add(error));
        });
    }
}
