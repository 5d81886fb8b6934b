package dev.hookstudio.ui.bench;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.CodeEditor;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Keeps an input as a case, with a name and the expected result. */
final class CaseDialog {
    /** A result to expect, and how a case that expects it is named. */
    private record ExpectedChoice(String title, String verb, Expectation expect) {}

    private CaseDialog() {}

    /** The open case, if there is one, can be replaced. The action gets the case's file. */
    static void show(
            Context context, CaseEdits cases, Optional<SavedCase> open, Trial trial, Trace trace, Consumer<Path> kept) {
        List<ExpectedChoice> choices = choices(trial.event(), trace, open);
        var chosen = new SimpleObjectProperty<>(choices.get(0));
        TextField name = Ui.field("Case name", "What must hold");
        var expect = Ui.styled(new CodeEditor("Expectations", Language.JSON), "framed");
        expect.setPrefHeight(200);
        String subject = subject(trial.event(), context.places());
        Listeners.watch(chosen, choice -> {
            if (name.getText().isEmpty()
                    || choices.stream().anyMatch(one -> name.getText().equals(one.verb() + subject))) {
                name.setText(choice.verb() + subject);
            }
            expect.setText(Json.pretty(choice.expect().json()));
        });
        Consumer<Path> close = file -> {
            if (name.getScene() != null) {
                context.dialogs().close();
            }
            context.studio().whenFresh(() -> kept.accept(file));
        };
        List<Button> actions = new ArrayList<>();
        BiConsumer<@Nullable Path, String> save =
                (file, title) -> cases.save(file, title, trial, expect.text().getValue(), close);
        open.ifPresent(saved -> actions.add(Ui.button(
                "Replace " + Words.brief(CaseFiles.nameOf(saved.file()), 30),
                () -> save.accept(saved.file(), cases.nameAfterChange(saved, trial)))));
        Button keep = Ui.button("Keep", () -> save.accept(null, name.getText()), Styles.ACCENT);
        name.setOnAction(event -> keep.fire());
        actions.add(keep);
        context.dialog("Keep as a case", 680)
                .add(name, Layouts.row(Ui.muted("Expected"), Choices.segments(chosen, choices, ExpectedChoice::title)))
                .note("Take out what may change. A text has only to be contained.")
                .add(expect)
                .show(actions.toArray(Button[]::new));
    }

    private static List<ExpectedChoice> choices(HookEvent event, Trace trace, Optional<SavedCase> open) {
        String stopped = Words.capital(OutcomeText.word(Decision.BLOCK, event.name()));
        String passes = event.name().equals("PreToolUse") ? "Runs or asks" : "No objection";
        List<ExpectedChoice> choices = new ArrayList<>(List.of(
                new ExpectedChoice("This result", verb(trace), Expectation.of(trace)),
                new ExpectedChoice(stopped, "Blocks ", Expectation.stopping(event, true)),
                new ExpectedChoice(passes, "Lets through ", Expectation.stopping(event, false))));
        open.ifPresent(saved -> choices.add(new ExpectedChoice("As the selected case", "Tries ", saved.expect())));
        return choices;
    }

    private static String verb(Trace trace) {
        return switch (trace.outcome().kind().signal()) {
            case BLOCK -> "Blocks ";
            case ASK -> trace.decision() == Decision.DEFER ? "Defers " : "Asks about ";
            case UNKNOWN -> "Tries ";
            case NONE, ALLOW, ERROR -> "Lets through ";
        };
    }

    private static String subject(HookEvent event, Places places) {
        return Words.brief(
                event.subject().isEmpty() ? event.title() : event.subject().replace(places.project() + "/", ""), 50);
    }
}
