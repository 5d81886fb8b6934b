package dev.hookstudio.ui.common.verify;

import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.verify.Verification;
import dev.hookstudio.verify.Verification.VerifiedCall;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The "Ask Claude Code" link, with the answer beside it. It is hidden while there is nothing to ask about. */
public final class AskClaudeBar extends HBox {
    private static final String TITLE = "Ask Claude Code";
    private static final String PROMISE =
            "Your own Claude Code judges by rules and mode, offline and in the sandbox. No call is carried out, and no tokens are used.";

    private final Context context;
    private final AskClaudeViewModel model;
    private final Hyperlink ask = Layouts.keepWidth(Ui.named(Ui.inlineLink(TITLE, this::askOrCancel), TITLE));
    private final Label status = Ui.named(Ui.text(""), "Claude Code's answer");
    private final Hyperlink otherProgram = Ui.inlineLink("Program…", this::chooseProgram);
    private final Hyperlink list = Ui.inlineLink("Show the answers", this::showAnswers);
    private @Nullable HookEvent single;
    private String invitation = "";
    private boolean offered;

    public AskClaudeBar(Context context) {
        super(Layouts.GAP);
        this.context = context;
        this.model = new AskClaudeViewModel(context.studio());

        getChildren()
                .addAll(
                        status,
                        Ui.withTooltip(ask, PROMISE),
                        Layouts.keepWidth(list),
                        Layouts.spacer(),
                        Layouts.keepWidth(otherProgram));
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        Ui.styled(this, "pane-bar");
        Listeners.watch(List.of(model.running, model.status, model.answer), this::describe);
        withdraw();
    }

    /** Hands over the link, to stand under a verdict. The bar then shows only while it has something to say. */
    public Hyperlink detachLink() {
        getChildren().remove(ask);
        return ask;
    }

    /** Offers to ask about the trace's call, as the hooks left it. An answer stays while the call is the same. */
    public void offer(Trace trace) {
        HookEvent call =
                trace.updatedInput() == null ? trace.event() : trace.event().with("tool_input", trace.updatedInput());
        if (trace.ruling().isEmpty()) {
            withdraw();
        } else if (!call.equals(single)) {
            offer("", () -> List.of(call));
            single = call;
        }
    }

    /** Offers to ask about several calls. The text stands beside the link until then. */
    public void offer(String text, BackgroundJobs.Task<List<HookEvent>> calls) {
        single = null;
        invitation = text;
        model.offer(calls);
        offered = true;
        describe();
    }

    public void withdraw() {
        offer("", List::of);
        offered = false;
        describe();
    }

    private void askOrCancel() {
        if (model.running.get()) {
            model.reset();
        } else {
            model.ask(this::chooseProgram);
        }
    }

    private void chooseProgram() {
        String explanation = PROMISE + " Give the program's path, as \"command -v claude\" prints it.";
        model.recallProgram(program -> context.dialogs().ask(TITLE, explanation, program, "Ask", model::askWith));
    }

    private void describe() {
        ask.setText(model.running.get() ? "Cancel" : TITLE);
        status.setText(model.status.get().isEmpty() ? invitation : model.status.get());
        Layouts.show(otherProgram, !model.running.get() && !model.status.get().isEmpty());
        Layouts.show(
                this,
                offered && (getChildren().contains(ask) || !status.getText().isEmpty()));
        Layouts.show(list, single == null && model.answer.get() != null);
    }

    private void showAnswers() {
        Verification answer = model.answer.get();
        if (answer == null) {
            return;
        }
        TableView<VerifiedCall> table = Tables.table("Claude Code's answers");
        Tables.text(table, "Tool", 90, call -> call.event().tool());
        Tables.text(table, "Call", 380, call -> Words.brief(call.event().subject(), 300));
        Tables.column(table, "Studio", 100, call -> label(call.studio()));
        Tables.column(table, "Claude Code", 110, call -> label(call.client().verdict()));
        Tables.text(table, "Why there is no verdict", 300, call -> call.client().why());
        table.getItems().setAll(answer.calls());
        context.dialog(answer.judge(), 1040)
                .note("Both verdicts go by rules and mode alone. Hooks may still change what becomes of a call.")
                .add(table)
                .show();
    }

    private static Label label(CallVerdict verdict) {
        return Tone.of(verdict).label(Words.id(verdict));
    }
}
