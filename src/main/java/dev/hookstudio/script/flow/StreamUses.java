package dev.hookstudio.script.flow;

import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.text.Span;
import org.jspecify.annotations.Nullable;

/** Records what code does with the handler's own streams, in any language. */
public final class StreamUses {
    private record Read(FactCollector facts, Span span) {}

    private final ControlFlow flow;
    private @Nullable Read drainedBy;

    StreamUses(ControlFlow flow) {
        this.flow = flow;
    }

    /** Records a fact if the path names a stream that is still the handler's own, and not a pipe or a file. */
    public void opens(String path, StandardStreams streams, FactCollector facts, Span span) {
        int descriptor = StreamNames.descriptor(path);
        boolean own = descriptor == 0
                ? streams.handlerStdin()
                : descriptor > 0 && (descriptor == 1 ? streams.out() : streams.err()).channel() != null;
        if (own) {
            flow.note(facts, span, at -> new ScriptFact.OpensStream(path, descriptor, at));
        }
    }

    /** Reads stdin to its end. */
    public String drain(FactCollector facts, Span span) {
        if (flow.live() && flow.streams().handlerStdin()) {
            var read = new Read(facts, span);
            // A function that keeps what it has read returns early the second time.
            boolean again = drainedBy != null
                    && flow.reach() != Reachability.ON_ERROR
                    && !(read.equals(drainedBy) && flow.mayHaveReturned());
            facts.add(span, at -> new ScriptFact.DrainsInput(again, at));
            drainedBy = read;
        }
        return read(facts, span);
    }

    public String read(FactCollector facts, Span span) {
        if (flow.streams().handlerStdin()) {
            flow.note(facts, span, ScriptFact.TakesInput::new);
        }
        return flow.streams().input();
    }

    /** Assumes the worst of code that was not read: it may read stdin and print anything. */
    public void runsUnreadCode(FactCollector facts, Span span) {
        flow.printing().print(1, TextGaps.derived(read(facts, span)), facts, span);
        flow.printing().print(2, PartialText.GAP, facts, span);
    }

    /** Walks code that may not run, so that what it reads is not certain to be gone afterwards. */
    void perhaps(Runnable code) {
        Read before = drainedBy;
        code.run();
        drainedBy = before;
    }
}
