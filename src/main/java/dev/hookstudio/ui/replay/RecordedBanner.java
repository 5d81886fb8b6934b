package dev.hookstudio.ui.replay;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import javafx.scene.Node;

/** A banner with the outcome that the recording shows for an event. */
final class RecordedBanner {
    private RecordedBanner() {}

    static Node of(RecordedOutcome recorded, HookEvent event) {
        CallVerdict callVerdict = recorded.course().callVerdict();
        Tone tone = callVerdict == CallVerdict.RUNS ? Tone.NONE : Tone.of(callVerdict);
        String reason = recorded.reason().isEmpty() ? "" : "\n" + Words.printable(Words.brief(recorded.reason(), 600));
        return tone.banner(Ui.text("At the time, " + clause(recorded.course(), event) + "." + reason));
    }

    private static String clause(RecordedOutcome.Disposition course, HookEvent event) {
        return switch (course) {
            case RAN_UNASKED -> "this ran without asking";
            case RAN ->
                event.tool().isEmpty()
                        ? "no hook blocked this"
                        : "this ran. The transcript does not say whether you were asked";
            case USER_AGREED -> "you were asked, and agreed";
            case USER_REFUSED -> "this needed your approval, and did not get it";
            case DENIED_BY_HOOK -> "a hook blocked this";
            case DENIED_BY_RULE -> "a permission rule denied this";
            case DENIED_BEFORE_HOOKS -> "a permission rule denied this, before any hook saw it";
            case DENIED_BY_MODE -> "the permission mode denied this";
            case DENIED -> "a permission rule or the mode denied this";
            case NOT_RUN -> "this was not carried out. The transcript does not say who refused it";
        };
    }
}
