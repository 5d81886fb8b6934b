package dev.hookstudio.script;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Assigns a shell's variables, and knows which of them depend on the branches that were taken. */
final class BashVariables {
    private final Map<String, Integer> assignedIn = new HashMap<>();
    private final Set<String> branchDependent = new HashSet<>();
    private int branch;
    private int branches;

    Set<String> branchDependent() {
        return branchDependent;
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
    void assign(ProcessScope scope, String name, String value) {
        String before = scope.value(name);
        boolean either = branch > 0
                && scope.assigned(name)
                && !before.equals(value)
                && assignedIn.getOrDefault(name, 0) != branch;
        if (branch > 0) {
            branchDependent.add(name);
        }
        if (!either || (before.isEmpty() && value.equals(TextGaps.EVENT))) {
            declare(scope, name, value);
        } else if (!before.equals(TextGaps.EVENT) || value.contains(PartialText.GAP)) {
            scope.assign(name, TextGaps.derived(before + value));
        }
    }

    void declare(ProcessScope scope, String name, String value) {
        assignedIn.put(name, branch);
        scope.assign(name, value);
    }
}
