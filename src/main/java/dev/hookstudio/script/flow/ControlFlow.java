package dev.hookstudio.script.flow;

import dev.hookstudio.script.Output;
import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tracks how each point is reached, and what was printed on the way there, while a handler's code is walked, in any language. */
public final class ControlFlow {
    private static final int OUTPUT_LIMIT = 60;

    /** How a point in the code is reached, and what its branch has printed so far. */
    public record FlowSnapshot(Reachability reach, List<Prints> own) {}

    /** A function or a process, which code can leave before its end. */
    private static final class CallFrame {
        private final Set<Prints> printed = new LinkedHashSet<>();
        private final int start;
        private boolean left;
        /** Of a subshell: whether the function around it may have returned. */
        private boolean afterReturn;

        CallFrame(int start) {
            this.start = start;
        }
    }

    private final ValueUses valueUses;
    private final List<Prints> printed = new ArrayList<>();
    private final StreamUses streamUses = new StreamUses(this);
    private final Approvals approvals = new Approvals(this);
    private final Printing printing = new Printing(this);
    private CallFrame process = new CallFrame(0);
    private CallFrame function = process;
    private StandardStreams streams = StandardStreams.HANDLER;
    private Reachability reach = Reachability.ALWAYS;
    private boolean live = true;
    private int branchStart;
    private int depth;
    private int depthOfSink;
    private int refusals;
    private int earlyEnds;
    private int returns;

    /** @param event the name of the handler's event; null if there is no such event */
    public ControlFlow(@Nullable String event) {
        this.valueUses = new ValueUses(this, event);
    }

    /** False in unreachable code, which is walked only to find what it loads. */
    public boolean live() {
        return live;
    }

    public Reachability reach() {
        return reach;
    }

    public StandardStreams streams() {
        return streams;
    }

    public StreamUses streamUses() {
        return streamUses;
    }

    public ValueUses valueUses() {
        return valueUses;
    }

    public Printing printing() {
        return printing;
    }

    public Approvals approvals() {
        return approvals;
    }

    /** Whether the function that is being walked may have returned before this point. */
    boolean mayHaveReturned() {
        return function.left || function.afterReturn;
    }

    public void setStreams(StandardStreams other) {
        streams = other;
    }

    public FlowSnapshot snapshot() {
        return new FlowSnapshot(reach, since(branchStart));
    }

    public void note(FactCollector facts, Span span, Function<Span, ScriptFact> fact) {
        if (live) {
            facts.add(span, fact);
        }
    }

    /** Walks both branches. If the condition's result is known, the other branch counts as unreachable. */
    public void fork(Condition condition, Runnable then, Runnable otherwise) {
        if (condition.known() != null) {
            unreached(condition.is(true) ? otherwise : then);
            (condition.is(true) ? then : otherwise).run();
            return;
        }
        Reachability entry = reach;
        boolean reached = live;
        int refused = refusals;
        int earlyEndsBefore = earlyEnds + returns;
        List<Prints> first = branch(condition.ifTrue(), then);
        boolean goesOn = live;
        live = reached;
        reach = entry;
        boolean onlyRefused = entry.isUsual() && refusals > refused && earlyEnds + returns == earlyEndsBefore;
        List<Prints> second = branch(onlyRefused ? Reachability.UNLESS_REFUSED : condition.ifFalse(), otherwise);
        printed.addAll(first);
        printed.addAll(second);
        live |= goesOn;
        reach = reachAfter(entry, earlyEnds + returns > earlyEndsBefore, refusals > refused);
    }

    private List<Prints> branch(Reachability how, Runnable code) {
        int outer = branchStart;
        int start = printed.size();
        branchStart = start;
        reach = reach == Reachability.ON_ERROR ? reach : how;
        depth++;
        streamUses.perhaps(code);
        depth--;
        List<Prints> own = live ? since(start) : List.of();
        printed.subList(start, printed.size()).clear();
        branchStart = outer;
        return own;
    }

    /** Returns an action that makes what is printed from now on count as the output of the branch that runs it. */
    public Runnable adoptingOutput() {
        int start = printed.size();
        return () -> branchStart = Math.min(branchStart, start);
    }

    public void unreached(Runnable code) {
        boolean reached = live;
        live = false;
        code.run();
        live = reached;
    }

    /** Walks code that {@link #leave} can return from: a function's body, or one iteration of a loop. */
    public void call(Runnable body) {
        CallFrame outer = function;
        CallFrame frame = new CallFrame(printed.size());
        Reachability entry = reach;
        int returned = returns;
        int earlyEndsBefore = earlyEnds;
        int refused = refusals;
        function = frame;
        body.run();
        function = outer;
        returns = returned;
        resume(frame);
        reach = reachAfter(entry, earlyEnds > earlyEndsBefore, refusals > refused);
    }

    private static Reachability reachAfter(Reachability entry, boolean mayEndEarly, boolean mayRefuse) {
        return entry.or(
                mayEndEarly ? Reachability.SOMETIMES : mayRefuse ? Reachability.UNLESS_REFUSED : Reachability.ALWAYS);
    }

    /** Walks a child process or a subshell. An exit in it does not end the parent. */
    public void process(StandardStreams inner, Runnable body) {
        CallFrame outer = process;
        CallFrame frame = new CallFrame(printed.size());
        int earlyEndsBefore = earlyEnds;
        boolean afterReturn = mayHaveReturned();
        process = frame;
        withStreams(
                inner,
                () -> call(() -> {
                    function.afterReturn = afterReturn;
                    body.run();
                    earlyEnds = earlyEndsBefore;
                }));
        process = outer;
        resume(frame);
    }

    public void withStreams(StandardStreams inner, Runnable body) {
        StandardStreams outer = streams;
        int outerDepth = depthOfSink;
        depthOfSink = inner.out().equals(outer.out()) ? depthOfSink : depth;
        streams = inner;
        body.run();
        streams = outer;
        depthOfSink = outerDepth;
    }

    private void resume(CallFrame frame) {
        since(frame.start).forEach(frame.printed::remove);
        printed.addAll(frame.printed.stream().limit(OUTPUT_LIMIT).toList());
        live |= frame.left;
    }

    public void leave() {
        returns += endsWithoutRefusing() ? 1 : 0;
        end(function);
    }

    /** Ends the process without recording an exit code. */
    public void end() {
        earlyEnds += endsWithoutRefusing() ? 1 : 0;
        end(process);
    }

    /** Ends a branch at a jump that the walk does not follow, such as a throw or {@code continue}. */
    public void abandon() {
        function.printed.addAll(since(function.start));
        live = false;
    }

    private boolean endsWithoutRefusing() {
        return live
                && reach != Reachability.ON_ERROR
                && since(branchStart).stream().noneMatch(ControlFlow::refuses);
    }

    private void end(CallFrame frame) {
        if (live) {
            frame.printed.addAll(since(frame.start));
            frame.left = true;
            live = false;
        }
    }

    public void exit(int code, @Nullable Span digits, FactCollector facts, Span span) {
        mayExit(code, digits, snapshot(), facts, span);
        if (code == 2) {
            end(process);
        } else {
            end();
        }
    }

    public void mayExit(int code, @Nullable Span digits, FlowSnapshot snapshot, FactCollector facts, Span span) {
        if (live && streams.setsExitCode()) {
            if (code == 2) {
                refused();
            }
            Span written = digits == null ? null : facts.place().apply(digits);
            facts.add(span, at -> new ScriptFact.Exits(code, written, snapshot.reach(), snapshot.own(), since(0), at));
        }
    }

    public void mayExitWithAnyCode(FactCollector facts, Span span) {
        if (streams.setsExitCode()) {
            note(facts, span, ScriptFact.ComputesExit::new);
        }
    }

    void printed(Prints fact) {
        printed.add(fact);
        if (refuses(fact)) {
            refused();
        }
    }

    /** Whether no branch was entered since stdout was last redirected. */
    boolean writesUnconditionally() {
        return depth == depthOfSink;
    }

    private void refused() {
        refusals++;
        approvals.forget();
    }

    private static boolean refuses(Prints fact) {
        return fact.output() instanceof Output.PrintedObject reply && reply.refuses();
    }

    private List<Prints> since(int start) {
        return List.copyOf(printed.subList(
                Math.min(printed.size(), Math.max(start, printed.size() - OUTPUT_LIMIT)), printed.size()));
    }
}
