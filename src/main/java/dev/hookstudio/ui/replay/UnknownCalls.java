package dev.hookstudio.ui.replay;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.replay.ReplayResults;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.verify.AskClaudeBar;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.verify.DistinctCalls;
import java.util.List;
import javafx.scene.Node;

/** Offers to ask Claude Code about the calls that a finished replay left unknown. */
final class UnknownCalls {
    private UnknownCalls() {}

    static Node bar(Context context, ReplayViewModel model) {
        var bar = new AskClaudeBar(context);
        Listeners.watch(model.complete, finished -> {
            List<StepRow> unknown = finished == null
                    ? List.of()
                    : finished.results().rows().stream()
                            .filter(row -> row.now().callVerdict() == CallVerdict.UNKNOWN)
                            .toList();
            if (finished == null || unknown.isEmpty()) {
                bar.withdraw();
            } else {
                bar.offer(
                        "The studio has no verdict on " + Words.count(unknown.size(), "call") + ".",
                        () -> distinct(finished.results(), unknown));
            }
        });
        return bar;
    }

    private static List<HookEvent> distinct(ReplayResults results, List<StepRow> rows) throws InterruptedException {
        var calls = new DistinctCalls();
        for (StepRow row : rows) {
            calls.add(results.step(row.number() - 1).event());
        }
        return calls.list();
    }
}
