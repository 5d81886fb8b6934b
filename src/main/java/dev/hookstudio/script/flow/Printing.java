package dev.hookstudio.script.flow;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.script.Output;
import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.text.Span;
import java.util.List;
import java.util.function.Function;

/** Sends what code prints to where its stream leads: into a pipe, or to Claude Code as a fact. */
public final class Printing {
    private final ControlFlow flow;
    private boolean decisionCompared;

    Printing(ControlFlow flow) {
        this.flow = flow;
    }

    public void print(int descriptor, String text, FactCollector facts, Span span) {
        if (flow.live() && !piped(descriptor, text)) {
            print(
                    descriptor,
                    decision -> OutputParser.of(DecisionWords.filledIn(text, decision)),
                    flow.reach(),
                    facts,
                    span);
        }
    }

    /**
     * Records an output, once for each decision that a variable in it may hold.
     *
     * @param output what is printed if such a variable holds the given word
     * @param made how the code that built it is reached
     */
    public void print(
            int descriptor, Function<String, Output> output, Reachability made, FactCollector facts, Span span) {
        if (!flow.live() || piped(descriptor, PartialText.GAP)) {
            return;
        }
        Prints.Channel channel = requireNonNull(sink(descriptor).channel());
        Output undecided = output.apply("");
        List<Output> decided = decisionCompared || !(undecided instanceof Output.PrintedObject)
                ? List.of()
                : DecisionWords.ALL.stream()
                        .map(output)
                        .filter(one -> !one.equals(undecided))
                        .toList();
        Reachability reach = flow.reach().or(made).or(decided.isEmpty() ? Reachability.ALWAYS : Reachability.ON_CHECK);
        for (Output one : decided.isEmpty() ? List.of(undecided) : decided) {
            var fact = new Prints(channel, one, reach, facts.place().apply(span));
            facts.found().add(fact);
            flow.printed(fact);
            if (one instanceof Output.PrintedObject reply && reply.allows()) {
                if (decided.isEmpty()) {
                    flow.approvals().approved(reach);
                } else {
                    flow.approvals().approvedByVariable();
                }
            }
        }
    }

    /** Once code compares with a decision, it is not known which of a variable's values reaches which print. */
    void comparesWith(String text) {
        decisionCompared |= DecisionWords.ALL.contains(text);
    }

    private boolean piped(int descriptor, String text) {
        sink(descriptor).write(text, flow.writesUnconditionally());
        return sink(descriptor).channel() == null;
    }

    private StandardStreams.Sink sink(int descriptor) {
        return descriptor == 2 ? flow.streams().err() : flow.streams().out();
    }
}
