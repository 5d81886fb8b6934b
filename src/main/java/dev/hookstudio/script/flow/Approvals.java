package dev.hookstudio.script.flow;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.text.Span;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the approvals that follow a test of only a part of the command. It goes by the order in which code runs. */
public final class Approvals {
    private record PartialTest(FactCollector facts, Span span) {}

    private final ControlFlow flow;
    private final Set<PartialTest> beforeVariable = new LinkedHashSet<>();
    private @Nullable PartialTest last;

    Approvals(ControlFlow flow) {
        this.flow = flow;
    }

    /** @param partly whether the test holds whatever is added to the subject */
    void tested(String subject, boolean partly, FactCollector facts, Span span) {
        Optional<String> whole = TextGaps.headOf(subject);
        if (flow.live() && whole.orElse(subject).equals(TextGaps.of(TextGaps.COMMAND))) {
            // In `ls|ls\ *` the exact form is only one of the choices.
            boolean beside = last != null && last.facts().equals(facts) && isOneLine(facts, last.span(), span);
            last = partly || whole.isPresent() ? new PartialTest(facts, span) : beside ? last : null;
        }
    }

    /** What follows is about another tool, or the test has led to a refusal. */
    void forget() {
        last = null;
    }

    void approved(Reachability reach) {
        testBehind(reach).ifPresent(Approvals::note);
    }

    /** Code has written down a text, which may be a decision that it prints later. */
    public void keeps(String text) {
        if (!flow.live()) {
            return;
        }
        if (isOneOf(text, "allow approve")) {
            testBehind(flow.reach()).ifPresent(beforeVariable::add);
        } else if (DecisionWords.ALL.contains(text)) {
            forget();
        }
    }

    void approvedByVariable() {
        beforeVariable.forEach(Approvals::note);
    }

    private Optional<PartialTest> testBehind(Reachability reach) {
        return Optional.ofNullable(reach.isUsual() || reach == Reachability.ON_ERROR ? null : last);
    }

    private static void note(PartialTest test) {
        test.facts().add(test.span(), ScriptFact.ApprovesByPart::new);
    }

    private static boolean isOneLine(FactCollector facts, Span one, Span other) {
        return facts.text().indexOf('\n', facts.place().apply(one).start())
                == facts.text().indexOf('\n', facts.place().apply(other).start());
    }
}
