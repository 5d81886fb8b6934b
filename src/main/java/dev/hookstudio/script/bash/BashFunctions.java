package dev.hookstudio.script.bash;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.ScriptInvocation;
import dev.hookstudio.script.syntax.SyntaxNode;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that shell code defines, their local variables, and calls to them. */
final class BashFunctions {
    private record ShellFunction(SyntaxNode body, FactCollector facts, String self) {}

    private final ControlFlow flow;
    private final BashState shell;
    private final BiConsumer<SyntaxNode, Boolean> visitor;
    private final Map<String, ShellFunction> functions = new HashMap<>();
    private final Set<String> uncalled = new LinkedHashSet<>();
    private final Set<String> calling = new HashSet<>();
    private final Deque<Runnable> locals = new ArrayDeque<>();

    BashFunctions(ControlFlow flow, BashState shell, BiConsumer<SyntaxNode, Boolean> visitor) {
        this.flow = flow;
        this.shell = shell;
        this.visitor = visitor;
    }

    void define(SyntaxNode function) {
        String name = function.get("name").text();
        functions.put(name, new ShellFunction(function.get("body"), shell.facts, shell.self));
        uncalled.add(name);
    }

    /** Walks the functions that were never called by name, since a trap or a computed name may call them. */
    void walkUncalled() {
        flow.unreached(() -> List.copyOf(uncalled).forEach(name -> call(name, null, false)));
    }

    boolean has(String name) {
        return functions.containsKey(name);
    }

    /** The variable gets its present value back when the function returns. */
    void makeLocal(String name) {
        locals.push(shell.scope.saved(name));
    }

    /** A function is walked wherever it is called, with the arguments and variables that it has there. */
    Condition call(String name, @Nullable List<String> arguments, boolean last) {
        ShellFunction function = requireNonNull(functions.get(name));
        if ((uncalled.remove(name) || flow.live()) && calling.add(name)) {
            int outer = locals.size();
            ScriptInvocation caller = shell.launch;
            // Pad with empty arguments: calling a function with fewer is normal, and must not count as missing input.
            shell.launch = shell.launch.with(
                    arguments == null || arguments.equals(caller.arguments())
                            ? arguments
                            : Stream.concat(arguments.stream(), Collections.nCopies(5, "").stream())
                                    .toList());
            visitIn(function.facts(), function.self(), function.body(), last);
            shell.launch = caller;
            while (locals.size() > outer) {
                locals.pop().run();
            }
            calling.remove(name);
        }
        return Condition.about(arguments == null ? "" : String.join("", arguments));
    }

    /** Walks the body of a function, or a sourced file, as part of the file that holds it. */
    void visitIn(FactCollector other, String file, SyntaxNode node, boolean last) {
        FactCollector outerFacts = shell.facts;
        String outerSelf = shell.self;
        shell.facts = other;
        shell.self = file;
        flow.call(() -> visitor.accept(node, last));
        shell.facts = outerFacts;
        shell.self = outerSelf;
    }
}
