package dev.hookstudio.ui.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;

/** The form for simulated model, HTTP and MCP answers, with a button to ask a real model. */
final class AnswersForm {

    private static final List<String> VERDICTS = List.of("No answer", "Yes: ok", "No: not ok");

    private AnswersForm() {}

    static Node of(BenchViewModel model, Context context) {
        CannedAnswers given = model.input.answers.get();
        ComboBox<String> verdict = Choices.choice("Assumed answer", VERDICTS, title -> title);
        int assumed =
                given.model().isMissingNode() ? 0 : given.model().path("ok").asBoolean() ? 1 : 2;
        verdict.getSelectionModel().select(assumed);
        TextField reason = field("Assumed reason", "Why not", given.model().path("reason"));
        TextField status = field(
                "HTTP status", "Such as 200; empty for no answer", given.http().path("status"));
        TextField body =
                field("HTTP body", "Empty, or a JSON reply", given.http().path("body"));
        TextField mcp = field("MCP text", "Read like stdout; {} for no objection", given.mcp());
        Runnable update = () -> {
            ObjectNode json = Json.object();
            int chosen = VERDICTS.indexOf(verdict.getValue());
            if (chosen > 0) {
                json.putObject("model").put("ok", chosen == 1).put("reason", reason.getText());
            }
            if (status.getText().matches("\\d{3}")) {
                json.putObject("http")
                        .put("status", Integer.parseInt(status.getText()))
                        .put("body", body.getText());
            }
            if (!mcp.getText().isEmpty()) {
                json.put("mcp", mcp.getText());
            }
            model.input.answers.set(CannedAnswers.of(json));
        };
        Listeners.onChange(List.of(verdict.valueProperty(), reason.textProperty(), mcp.textProperty()), update);
        Listeners.onChange(List.of(status.textProperty(), body.textProperty()), update);
        GridPane form = Forms.form();
        Forms.addRow(form, "The model says", verdict);
        Forms.addRow(form, "Its reason", reason);
        Forms.addRow(form, "", Ui.button("Ask a real model…", () -> ask(model, context, verdict)));
        Forms.addRow(form, "HTTP status", status);
        Forms.addRow(form, "HTTP body", body);
        Forms.addRow(form, "MCP tool's text", mcp);
        Node note =
                Ui.note("Prompt, agent, HTTP and MCP handlers need an answer. Without one the result is incomplete.");
        return Layouts.scroll(Ui.styled(Layouts.column(note, form), "padded"));
    }

    private static void ask(BenchViewModel model, Context context, ComboBox<String> verdict) {
        String warning =
                "The expanded prompt is sent through your own Claude Code, outside the sandbox and on your account. Give the program's full path.";
        Consumer<String> ask = path -> {
            verdict.getSelectionModel().selectFirst();
            model.askModel(path);
        };
        model.recallProgram(program -> context.dialogs().ask("Ask a real model", warning, program, "Ask and run", ask));
    }

    private static TextField field(String name, String prompt, JsonNode value) {
        TextField field = Ui.field(name, prompt);
        field.setText(Json.text(value));
        return field;
    }
}
