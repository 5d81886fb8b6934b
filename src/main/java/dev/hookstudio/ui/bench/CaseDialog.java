package dev.hookstudio.ui.bench;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.CodeEditor;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Saves an input as a case, with a name and the expected result. */
final class CaseDialog {
    private CaseDialog() {}

    /** The open case, if there is one, can be replaced. */
    static void show(Context context, CaseEdits cases, Optional<SavedCase> open, Trial trial, Trace trace) {
        TextField name = Ui.field("Case name", "What must hold");
        name.setText(title(trial.event(), trace, context.places()));
        var expect = Ui.styled(new CodeEditor("Expectations", Language.JSON), "framed");
        expect.setText(Json.pretty(Expectation.of(trace).json()));
        expect.setPrefHeight(280);
        Runnable close = () -> {
            if (name.getScene() != null) {
                context.dialogs().close();
            }
        };
        List<Button> actions = new ArrayList<>();
        BiConsumer<@Nullable Path, String> save =
                (file, title) -> cases.save(file, title, trial, expect.text().getValue(), close);
        open.ifPresent(saved -> actions.add(Ui.button(
                "Replace " + Words.brief(CaseFiles.nameOf(saved.file()), 30),
                () -> save.accept(saved.file(), saved.name()))));
        Button saveNew = Ui.button("Save case", () -> save.accept(null, name.getText()), Styles.ACCENT);
        name.setOnAction(event -> saveNew.fire());
        actions.add(saveNew);
        context.dialog("Save as case", 680)
                .add(name)
                .note("The case expects this result. Take out what may change; a text has only to be contained.")
                .add(expect)
                .show(actions.toArray(Button[]::new));
    }

    private static String verb(Trace trace) {
        return switch (trace.outcome().kind().signal()) {
            case BLOCK -> "Blocks ";
            case ASK -> trace.decision() == Decision.DEFER ? "Defers " : "Asks about ";
            case UNKNOWN -> "Tries ";
            case NONE, ALLOW, ERROR -> "Lets through ";
        };
    }

    private static String title(HookEvent event, Trace trace, Places places) {
        String subject =
                event.subject().isEmpty() ? event.title() : event.subject().replace(places.project() + "/", "");
        return verb(trace) + Words.brief(subject, 50);
    }
}
