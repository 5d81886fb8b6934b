package dev.hookstudio.script.code;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Assigns variables and members so that each branch sees its own values, and the code after both sees either. */
final class Variables {
    /** A variable or a member. */
    static final class Cell {
        private @Nullable Value value;

        @Nullable
        Value value() {
            return value;
        }
    }

    private Map<Cell, Optional<Value>> before = new HashMap<>();

    static Optional<Value.Table> owner(Value.Table scope, String name) {
        Value.Table table = scope;
        while (table != null && table.get(name).isEmpty()) {
            table = table.outer;
        }
        return Optional.ofNullable(table);
    }

    void set(Value.Table table, String name, Value value) {
        set(table.members.computeIfAbsent(name, key -> new Cell()), value);
    }

    private void set(Cell cell, Value value) {
        before.putIfAbsent(cell, Optional.ofNullable(cell.value));
        cell.value = value;
    }

    /** Runs a branch, then undoes its assignments and returns them. */
    Map<Cell, Value> runIsolated(Runnable branch) {
        Map<Cell, Optional<Value>> outer = before;
        before = new HashMap<>();
        branch.run();
        Map<Cell, Value> assigned = new HashMap<>();
        before.forEach((cell, old) -> {
            assigned.put(cell, requireNonNull(cell.value));
            cell.value = old.orElse(null);
        });
        before = outer;
        return assigned;
    }

    /** Merges the assignments of the branches that did not exit. */
    void merge(List<Map<Cell, Value>> branches) {
        branches.stream()
                .flatMap(branch -> branch.keySet().stream())
                .distinct()
                .toList()
                .forEach(cell -> branches.stream()
                        .map(branch -> branch.containsKey(cell) ? branch.get(cell) : cell.value)
                        .filter(Objects::nonNull)
                        .reduce(Value::either)
                        .ifPresent(value -> set(cell, value)));
    }
}
