package dev.hookstudio.verify;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.function.Predicate;

/** What one release of Claude Code and the studio each made of some calls. */
public record Verification(String release, List<VerifiedCall> calls) {
    /** The two verdicts on one call. */
    public record VerifiedCall(HookEvent event, CallVerdict studio, ClientAnswer client) {
        public boolean isAnswered() {
            return client.verdict() != CallVerdict.UNKNOWN;
        }

        /** Whether both have a verdict, and not the same. */
        public boolean differs() {
            return isAnswered() && studio != CallVerdict.UNKNOWN && studio != client.verdict();
        }

        /** Whether Claude Code has a verdict where the studio has none. */
        public boolean isSettled() {
            return isAnswered() && studio == CallVerdict.UNKNOWN;
        }

        public boolean agrees() {
            return isAnswered() && studio == client.verdict();
        }
    }

    public long count(Predicate<VerifiedCall> test) {
        return calls.stream().filter(test).count();
    }

    /** As in "Claude Code 2.1.358". */
    public String judge() {
        return "Claude Code " + release;
    }

    public String headline() {
        long settled = count(VerifiedCall::isSettled);
        long unanswered = count(call -> !call.isAnswered());
        return judge() + " was asked about " + Words.count(calls.size(), "distinct call")
                + ". It agrees with the studio on "
                + count(VerifiedCall::agrees) + " and differs on " + count(VerifiedCall::differs) + "."
                + (settled == 0 ? "" : " It settles " + settled + " that the studio does not know.")
                + (unanswered == 0 ? "" : " It has no verdict on " + unanswered + ".");
    }
}
