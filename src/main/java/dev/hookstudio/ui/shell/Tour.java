package dev.hookstudio.ui.shell;

import atlantafx.base.theme.Styles;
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
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A strip that leads a new user through the real screens. Each step ends when the user has done it. */
final class Tour extends HBox {

    private record TourStep(String text, BooleanSupplier done, List<Button> buttons) {
        TourStep(String text, BooleanSupplier done, Button... buttons) {
            this(text, done, List.of(buttons));
        }
    }

    private final Studio studio;
    private final List<TourStep> steps;
    private final Label progress = Layouts.keepWidth(Ui.label("", "heading"));
    private final Label text = Ui.named(Ui.text(""), "Tour step");
    private final HBox buttons = Layouts.keepWidth(Layouts.row());
    private final Button leave;
    private int at;
    private @Nullable Trace traceBefore;

    Tour(ProjectView view, Runnable protectOwnProject) {
        studio = view.context().studio();
        Predicate<Screen.Id> on = screen -> view.current().get() == screen;
        Predicate<Predicate<Trace>> shown = test ->
                Optional.ofNullable(studio.shownTrace().get()).filter(test).isPresent();
        steps = List.of(
                new TourStep(
                        "Hooks are scripts that Claude Code runs at set moments. Each row is a moment, and each column a place to keep hooks: Project is shared with the team, Local and User are yours alone, and Managed comes from your organisation. They all add up. Click a PreToolUse card.",
                        () -> studio.selection().handler().get() != null),
                new TourStep(
                        "That is its form, beside its script. When does it run? Open Lifecycle, the map of those moments.",
                        () -> on.test(Screen.Id.LIFECYCLE)),
                new TourStep(
                        "PreToolUse comes before each tool call, and can stop it. Open Bench and press Run to try the guard on a harmless command.",
                        () -> on.test(Screen.Id.BENCH) && shown.test(trace -> true)),
                new TourStep(
                        "No hook objected, so permission rules and the mode decide. Change the command to \"git push --force\" and press Run again. The command itself never runs.",
                        () -> shown.test(trace -> trace.decision() == Decision.BLOCK)),
                new TourStep(
                        "Denied, with the reason that Claude sees. A permission rule can deny a call too, and no hook or mode overrules it. Run \"npm publish\".",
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
                        "Now a protection of your own. Press Add hook, name a command that Claude must never run, such as \"kubectl delete\", and add it as a draft.",
                        () -> hasProtection(studio),
                        Ui.named(Ui.button("Add hook", () -> view.addHook("", ""), Styles.ACCENT), "Add a protection")),
                new TourStep(
                        "That is your first protection, with cases that test it. Save would write it, but this copy of a sample was only practice. Leave it unsaved, and do the same in your own project.",
                        () -> false,
                        Ui.button("Protect my project…", protectOwnProject, Styles.ACCENT)));
        leave = Ui.button("Skip the tour", view::showAbove);
        leave.setMinWidth(112);
        getChildren().addAll(progress, text, Layouts.spacer(), buttons, leave);
        setSpacing(2 * Layouts.GAP);
        setAlignment(Pos.CENTER_LEFT);
        // Room for two lines, so that the screen below stays put from step to step.
        buttons.setMinHeight(34);
        getStyleClass().add("tour");
        Listeners.watch(
                List.of(view.current(), studio.selection().handler(), studio.shownTrace(), studio.snapshot()),
                this::advance);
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

    /** The sample has none of these lists until the user adds a protection. */
    private static boolean hasProtection(Studio studio) {
        return Stream.of(Layer.PROJECT, Layer.LOCAL, Layer.USER)
                .anyMatch(layer -> studio.drafts()
                        .has(ProtectionFile.of(layer, studio.places()).path()));
    }

    private void advance() {
        while (steps.get(at).done().getAsBoolean()) {
            at++;
            traceBefore = studio.shownTrace().get();
        }
        progress.setText("TOUR " + (at + 1) + " OF " + steps.size());
        text.setText(steps.get(at).text());
        text.setAccessibleText(text.getText());
        if (!buttons.getChildren().equals(steps.get(at).buttons())) {
            buttons.getChildren().setAll(steps.get(at).buttons());
        }
        leave.setText(at == steps.size() - 1 ? "Finish" : "Skip the tour");
    }
}
