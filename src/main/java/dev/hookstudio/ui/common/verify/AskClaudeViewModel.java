package dev.hookstudio.ui.common.verify;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.verify.Verification;
import dev.hookstudio.verify.Verification.VerifiedCall;
import dev.hookstudio.verify.Verifier;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** One question to the user's Claude Code: its progress, and its answer or the reason that there is none. */
final class AskClaudeViewModel {
    final BooleanProperty running = new SimpleBooleanProperty();
    /** The progress, the answer or the refusal, as a sentence. Empty before the question. */
    final StringProperty status = new SimpleStringProperty("");

    final ObjectProperty<@Nullable Verification> answer = new SimpleObjectProperty<>();

    private final Studio studio;
    private BackgroundJobs.Task<List<HookEvent>> calls = List::of;
    private Runnable cancel = () -> {};
    private int generation;

    AskClaudeViewModel(Studio studio) {
        this.studio = studio;
        studio.onHooksChanged(this::reset);
    }

    /** Sets what a question would be about. The calls are found off the UI thread, and only when it is asked. */
    void offer(BackgroundJobs.Task<List<HookEvent>> next) {
        calls = next;
        reset();
    }

    /** Cancels the question, and forgets its answer. */
    void reset() {
        cancel.run();
        generation++;
        running.set(false);

        answer.set(null);
        status.set("");
    }

    /** The action runs instead if the user has not yet said where the program is. */
    void ask(Runnable withoutProgram) {
        recallProgram(program -> {
            if (program.isBlank()) {
                withoutProgram.run();
            } else {
                start(program);
            }
        });
    }

    void recallProgram(Consumer<String> then) {
        Preferences preferences = studio.services().preferences();
        studio.work().start(() -> preferences.get(Preferences.CLAUDE_PROGRAM).asText(), then);
    }

    /** Remembers the program, and asks it. */
    void askWith(String program) {
        Preferences preferences = studio.services().preferences();
        BackgroundJobs.Task<String> remember = () -> {
            preferences.set(Preferences.CLAUDE_PROGRAM, TextNode.valueOf(program));
            return program;
        };
        studio.work().start(remember, this::start);
    }

    private void start(String program) {
        reset();
        int mine = generation;
        running.set(true);
        status.set("Starting Claude Code in the sandbox…");
        Overlay drafts = studio.drafts().overlay();
        BackgroundJobs.Task<List<HookEvent>> find = calls;
        BackgroundJobs.Task<Runnable> job = () -> {
            try {
                List<HookEvent> asked = find.call();
                Verification result = new Verifier(studio.services().sandbox(), Path.of(program), studio.places())
                        .verify(
                                Configuration.load(studio.places(), drafts),
                                asked,
                                done -> studio.work().onUi(() -> progress(mine, done, asked.size())));
                return () -> finish(sentence(result), result);
            } catch (InputException e) {
                return () -> finish(Words.printable(String.valueOf(e.getMessage())), null);
            }
        };
        cancel = studio.work().start("Asking Claude Code", job, Runnable::run, () -> ended(mine));
    }

    private void progress(int question, int done, int total) {
        if (question == generation) {
            status.set("Asked about " + done + " of " + Words.count(total, "call") + "…");
        }
    }

    private void finish(String text, @Nullable Verification result) {
        running.set(false);
        status.set(text);
        answer.set(result);
    }

    /** A job that ends unfinished was cancelled from the status bar, or has failed. */
    private void ended(int question) {
        if (question == generation && running.get()) {
            reset();
        }
    }

    private static String sentence(Verification result) {
        if (result.calls().size() != 1) {
            return result.headline();
        }
        String judge = result.judge();
        VerifiedCall call = result.calls().get(0);
        if (!call.isAnswered()) {
            return Words.printable(judge + " has no verdict: " + call.client().why());
        }
        String comparison = call.differs()
                ? " The studio says that it " + said(call.studio()) + "."
                : call.agrees() ? " The studio agrees." : "";
        return judge + ": it " + said(call.client().verdict()) + ", by rules and mode alone." + comparison;
    }

    private static String said(CallVerdict verdict) {
        return verdict == CallVerdict.DENIED ? "is denied" : Words.id(verdict);
    }
}
