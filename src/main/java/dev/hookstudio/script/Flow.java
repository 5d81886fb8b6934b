package dev.hookstudio.script;

import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tracks control flow and output while a handler's code is walked, in any language. */
final class Flow {
    private static final int OUTPUT_LIMIT = 60;

    /** How a point in the code is reached, and what its branch has printed so far. */
    record Moment(Reach reach, List<Prints> own) {}

    /** A function or a process, which code can leave before its end. */
    private static final class CallFrame {
        private final Set<Prints> printed = new LinkedHashSet<>();
        private final int start;
        private boolean left;

        CallFrame(int start) {
            this.start = start;
        }
    }

    private final @Nullable String event;
    private final List<Prints> printed = new ArrayList<>();
    private CallFrame process = new CallFrame(0);
    private CallFrame function = process;
    private Wiring streams = Wiring.HANDLER;
    private Reach reach = Reach.ALWAYS;
    private boolean live = true;
    private int branchStart;
    private int depth;
    private int depthOfSink;
    private int refusals;
    private int earlyEnds;
    private int returns;

    /** @param event the name of the handler's event; null if there is no such event */
    Flow(@Nullable String event) {
        this.event = event;
    }

    /** False in unreachable code, which is walked only to find what it loads. */
    boolean live() {
        return live;
    }

    Reach reach() {
        return reach;
    }

    Wiring streams() {
        return streams;
    }

    void setStreams(Wiring other) {
        streams = other;
    }

    Moment snapshot() {
        return new Moment(reach, since(branchStart));
    }

    void note(FactSheet facts, Span span, Function<Span, ScriptFact> fact) {
        if (live) {
            facts.add(span, fact);
        }
    }

    void noteRun(List<PartialText> command, FactSheet facts, Span span) {
        var words = command.stream()
                .map(word -> new ScriptFact.Runs.ExpandedWord(
                        TextGaps.shown(word.text()), facts.place().apply(word.span())))
                .toList();
        note(facts, span, at -> new ScriptFact.Runs(words, reach, at));
    }

    /** Walks both branches. If the condition's result is known, the other branch counts as unreachable. */
    void fork(Condition condition, Runnable then, Runnable otherwise) {
        if (condition.known() != null) {
            unreached(condition.is(true) ? otherwise : then);
            (condition.is(true) ? then : otherwise).run();
            return;
        }
        Reach entry = reach;
        boolean reached = live;
        int refused = refusals;
        int earlyEndsBefore = earlyEnds + returns;
        List<Prints> first = branch(condition.ifTrue(), then);
        boolean goesOn = live;
        live = reached;
        reach = entry;
        boolean onlyRefused = entry.isUsual() && refusals > refused && earlyEnds + returns == earlyEndsBefore;
        List<Prints> second = branch(onlyRefused ? Reach.UNLESS_REFUSED : condition.ifFalse(), otherwise);
        printed.addAll(first);
        printed.addAll(second);
        live |= goesOn;
        reach = reachAfter(entry, earlyEnds + returns > earlyEndsBefore, refusals > refused);
    }

    private List<Prints> branch(Reach how, Runnable code) {
        int outer = branchStart;
        int start = printed.size();
        branchStart = start;
        reach = reach == Reach.ON_TROUBLE ? reach : how;
        depth++;
        code.run();
        depth--;
        List<Prints> own = live ? since(start) : List.of();
        printed.subList(start, printed.size()).clear();
        branchStart = outer;
        return own;
    }

    void unreached(Runnable code) {
        boolean reached = live;
        live = false;
        code.run();
        live = reached;
    }

    /** Walks code that {@link #leave} can return from: a function's body, or one iteration of a loop. */
    void call(Runnable body) {
        CallFrame outer = function;
        CallFrame frame = new CallFrame(printed.size());
        Reach entry = reach;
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

    private static Reach reachAfter(Reach entry, boolean mayEndEarly, boolean mayRefuse) {
        return entry.or(mayEndEarly ? Reach.SOMETIMES : mayRefuse ? Reach.UNLESS_REFUSED : Reach.ALWAYS);
    }

    /** Walks a child process or a subshell. An exit in it does not end the parent. */
    void process(Wiring inner, Runnable body) {
        CallFrame outer = process;
        CallFrame frame = new CallFrame(printed.size());
        int earlyEndsBefore = earlyEnds;
        process = frame;
        withStreams(
                inner,
                () -> call(() -> {
                    body.run();
                    earlyEnds = earlyEndsBefore;
                }));
        process = outer;
        resume(frame);
    }

    void withStreams(Wiring inner, Runnable body) {
        Wiring outer = streams;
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

    void leave() {
        returns += endsWithoutRefusing() ? 1 : 0;
        end(function);
    }

    /** Ends the process without recording an exit code. */
    void end() {
        earlyEnds += endsWithoutRefusing() ? 1 : 0;
        end(process);
    }

    /** Ends a branch at a jump that the walk does not follow, such as a throw or {@code continue}. */
    void abandon() {
        function.printed.addAll(since(function.start));
        live = false;
    }

    private boolean endsWithoutRefusing() {
        return live && reach != Reach.ON_TROUBLE && since(branchStart).stream().noneMatch(Flow::refuses);
    }

    private void end(CallFrame frame) {
        if (live) {
            frame.printed.addAll(since(frame.start));
            frame.left = true;
            live = false;
        }
    }

    void exit(int code, @Nullable Span digits, FactSheet facts, Span span) {
        mayExit(code, digits, snapshot(), facts, span);
        if (code == 2) {
            end(process);
        } else {
            end();
        }
    }

    void mayExit(int code, @Nullable Span digits, Moment snapshot, FactSheet facts, Span span) {
        if (live && streams.setsExitCode()) {
            refusals += code == 2 ? 1 : 0;
            Span written = digits == null ? null : facts.place().apply(digits);
            facts.add(span, at -> new ScriptFact.Exits(code, written, snapshot.reach(), snapshot.own(), since(0), at));
        }
    }

    void print(int descriptor, String text, FactSheet facts, Span span) {
        if (live && !piped(descriptor, text)) {
            print(descriptor, Outputs.of(text), reach, facts, span);
        }
    }

    /** @param made how the code that built the output is reached */
    void print(int descriptor, Output output, Reach made, FactSheet facts, Span span) {
        Prints.Channel channel = sink(descriptor).channel();
        if (live && channel == null) {
            piped(descriptor, PartialText.GAP);
        } else if (live && channel != null) {
            var fact = new Prints(channel, output, reach.or(made), facts.place().apply(span));
            facts.found().add(fact);
            printed.add(fact);
            refusals += refuses(fact) ? 1 : 0;
        }
    }

    private boolean piped(int descriptor, String text) {
        sink(descriptor).write(text, depth == depthOfSink);
        return sink(descriptor).channel() == null;
    }

    private Wiring.Sink sink(int descriptor) {
        return descriptor == 2 ? streams.err() : streams.out();
    }

    String read(FactSheet facts, Span span) {
        if (streams.handlerStdin()) {
            note(facts, span, ScriptFact.TakesInput::new);
        }
        return streams.input();
    }

    /** Assumes the worst of code that was not read: it may read stdin and print anything. */
    void runsUnreadCode(FactSheet facts, Span span) {
        print(1, TextGaps.derived(read(facts, span)), facts, span);
        print(2, PartialText.GAP, facts, span);
    }

    /** Compares two texts, of which either may be a field of the event. */
    Condition equal(String left, String right, FactSheet facts, Span span) {
        compares(left, true, right, facts, span);
        compares(right, true, left, facts, span);
        String one = withKnownValues(left);
        String other = withKnownValues(right);
        return (one + other).contains(PartialText.GAP)
                ? Condition.about(left + right)
                : Condition.of(one.equals(other));
    }

    Condition contains(String whole, String part, FactSheet facts, Span span) {
        compares(whole, false, part, facts, span);
        uses(whole, facts, span);
        return Condition.about(whole + part);
    }

    /** Records a fact if the text is an argument that was never passed. */
    void uses(String text, FactSheet facts, Span span) {
        if (TextGaps.isMissingArgument(text)) {
            parses(text, facts, span);
        }
    }

    /** Records a fact if the text, which is parsed as JSON, is an unset variable or a missing argument. */
    void parses(String text, FactSheet facts, Span span) {
        TextGaps.unsetName(text).ifPresent(name -> note(facts, span, at -> new ScriptFact.ExpectsInput(name, at)));
    }

    /** Fills in values that are the same on every run: the event's name, and missing arguments. */
    String withKnownValues(String text) {
        return event != null && text.equals(TextGaps.of("hook_event_name"))
                ? event
                : TextGaps.isMissingArgument(text) ? "" : text;
    }

    private void compares(String field, boolean whole, String text, FactSheet facts, Span span) {
        if (!text.contains(PartialText.GAP)) {
            TextGaps.field(field)
                    .ifPresent(path -> note(facts, span, at -> new ScriptFact.Compares(path, whole, text, at)));
        }
    }

    private static boolean refuses(Prints fact) {
        return fact.output() instanceof Output.PrintedObject reply && reply.refuses();
    }

    private List<Prints> since(int start) {
        return List.copyOf(printed.subList(
                Math.min(printed.size(), Math.max(start, printed.size() - OUTPUT_LIMIT)), printed.size()));
    }
}
