package dev.hookstudio.script.bash;

import dev.hookstudio.script.flow.DecisionWords;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.script.flow.ScriptInvocation;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.script.syntax.SyntaxNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of one shell process at the current point of the walk. */
final class BashState {
    /** The variables whose value depends on the branches that were taken. */
    final Set<String> branchDependent = new HashSet<>();
    /** The variables that a condition has looked at. */
    final Set<String> tested = new HashSet<>();

    /** The output of each command substitution walked so far. */
    final IdentityHashMap<SyntaxNode, String> captured = new IdentityHashMap<>();

    FactCollector facts;
    ProcessScope scope;
    ScriptInvocation launch;
    /** The file being walked. Inside a sourced file, it differs from the script that was started. */
    String self;

    boolean exitsOnError;

    /** How many conditions enclose the current command. {@code set -e} does not apply inside them. */
    int testDepth;

    /** The words of the last simple command. */
    String lastCommand = "";
    /** The pipeline that gave {@code $?} its value, if it has lost the status of its first command. */
    BashPipelines.@Nullable LostStatus lastLoss;

    private final Map<String, Integer> assignedIn = new HashMap<>();
    private int branch;
    private int branches;

    BashState(FactCollector facts, ProcessScope scope, ScriptInvocation launch) {
        this.facts = facts;
        this.scope = scope;
        this.launch = launch;
        this.self = launch.self();
    }

    BashWords words() {
        return new BashWords(scope, launch, self, captured);
    }

    Runnable inBranch(Runnable code) {
        return () -> {
            int outer = branch;
            branch = ++branches;
            code.run();
            branch = outer;
        };
    }

    /**
     * An assignment in a branch leaves either value possible. If one is the event and the other a fallback, keep the
     * event.
     */
    void assign(String name, String value) {
        String before = scope.value(name);
        boolean either = branch > 0
                && scope.assigned(name)
                && !before.equals(value)
                && assignedIn.getOrDefault(name, 0) != branch;
        if (branch > 0) {
            branchDependent.add(name);
        }
        if (!either || (before.isEmpty() && value.equals(TextGaps.EVENT))) {
            declare(name, value);
        } else if (!before.equals(TextGaps.EVENT) || value.contains(PartialText.GAP)) {
            scope.assign(
                    name,
                    DecisionWords.anyOf(Stream.of(before, value)).orElseGet(() -> TextGaps.derived(before + value)));
        }
    }

    void declare(String name, String value) {
        assignedIn.put(name, branch);
        scope.assign(name, value);
    }
}
