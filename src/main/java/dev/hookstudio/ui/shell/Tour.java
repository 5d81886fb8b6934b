package dev.hookstudio.ui.shell;

import dev.hookstudio.config.Documents;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Ui;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A strip that leads a new user through the real screens. Each step ends when the user has done it. */
final class Tour extends HBox {

    private record TourStep(String text, BooleanSupplier done) {}

    private final Studio studio;
    private final List<TourStep> steps;
    private final Label progress = Ui.keepWidth(Ui.label("", "heading"));
    private final Label text = Ui.named(Ui.text(""), "Tour step");
    private final Button leave;
    private int at;
    private @Nullable Trace traceBefore;

    Tour(ProjectView view) {
        studio = view.context().studio();
        Predicate<Screen.Id> on = screen -> view.current().get() == screen;
        Predicate<Predicate<Trace>> shown = test ->
                Optional.ofNullable(studio.shownTrace().get()).filter(test).isPresent();
        steps = List.of(
                new TourStep(
                        "Hooks are scripts that Claude Code runs at set moments. Each card here is one. Click a PreToolUse card to see how it is set up.",
                        () -> studio.selected().get() != null),
                new TourStep(
                        "When does it run? Open Lifecycle, the map of all those moments.",
                        () -> on.test(Screen.Id.LIFECYCLE)),
                new TourStep(
                        "PreToolUse comes before each tool call, and can stop it. Open Bench and press Run to try the guard on a harmless command.",
                        () -> on.test(Screen.Id.BENCH) && shown.test(trace -> true)),
                new TourStep(
                        "No hook objected, so the permission mode decides: the result shows all six. Change the command to \"git push --force\" and press Run again. The command itself never runs.",
                        () -> shown.test(trace -> trace.decision() == Decision.BLOCK)),
                new TourStep(
                        "Denied, and stderr says why. Permission rules have a voice too, and no hook or mode overrules a deny rule. Run \"npm publish\".",
                        () -> shown.test(trace -> trace.ruling()
                                .filter(ruling -> ruling.by() == Ruling.Authority.RULE)
                                .isPresent())),
                new TourStep(
                        "Denied by a rule, in every mode. But a typo lets Claude read .env past the second guard. Open Problems and apply the fix.",
                        () -> studio.snapshot().get().findings().stream()
                                .allMatch(finding -> finding.severity() != Severity.ERROR)),
                new TourStep(
                        "Fixed, as an unsaved draft. Now open Replay, run the recorded session through your hooks, and select a row.",
                        () -> on.test(Screen.Id.REPLAY) && shown.test(trace -> !trace.equals(traceBefore))),
                new TourStep(
                        "That is all: edit, try, replay. This is a copy of a sample, so change whatever you like. Your own project opens from the menu at the top left.",
                        () -> false));
        leave = Ui.button("Skip the tour", view::showAbove);
        getChildren().addAll(progress, text, Ui.spacer(), leave);
        setSpacing(2 * Ui.GAP);
        setAlignment(Pos.CENTER_LEFT);
        getStyleClass().add("tour");
        Ui.watch(List.of(view.current(), studio.selected(), studio.shownTrace(), studio.snapshot()), this::advance);
    }

    /** A copy of the first sample, with a deny rule to try, and a fault to fix: a matcher in the wrong case. */
    static Places prepare(Samples samples) throws IOException {
        Places places = samples.copy("security-guard");
        Path file = places.settings(Layer.PROJECT);
        Handler guard = Configuration.load(places).effective().on("PreToolUse").stream()
                .filter(handler -> handler.matcher().contains("Write"))
                .findFirst()
                .orElseThrow();
        String typo = guard.matcher().replace("Read", "read");
        UnaryOperator<Document> change = document -> HookEdits.setMatcher(document, guard.pointer(), typo)
                .set(RuleList.DENY.pointer(), Json.array(List.of("Bash(npm publish *)")));
        SafeWriter.write(file, Documents.edit(file, Files.readString(file), change));
        return places;
    }

    private void advance() {
        while (steps.get(at).done().getAsBoolean()) {
            at++;
            traceBefore = studio.shownTrace().get();
        }
        progress.setText("TOUR " + (at + 1) + " OF " + steps.size());
        text.setText(steps.get(at).text());
        text.setAccessibleText(text.getText());
        leave.setText(at == steps.size() - 1 ? "Finish" : "Skip the tour");
    }
}
