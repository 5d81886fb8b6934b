package dev.hookstudio.config.draft;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The states of the drafts before and after the current one. */
final class UndoHistory {
    private static final int MAX_STEPS = 200;

    private final Deque<DraftSet> undo = new ArrayDeque<>();
    private final Deque<DraftSet> redo = new ArrayDeque<>();
    private String openBurst = "";

    /** Notes the state before a change. Changes with the same non-empty burst name share a step until {@link #endBurst}. */
    void add(DraftSet before, String burst) {
        if (burst.isEmpty() || !burst.equals(openBurst)) {
            undo.push(before);
        }
        if (undo.size() > MAX_STEPS) {
            undo.removeLast();
        }
        redo.clear();
        openBurst = burst;
    }

    void endBurst() {
        openBurst = "";
    }

    boolean canUndo() {
        return !undo.isEmpty();
    }

    boolean canRedo() {
        return !redo.isEmpty();
    }

    /** The state to go back to, if there is one. */
    Optional<DraftSet> undo(DraftSet current) {
        return move(current, undo, redo);
    }

    Optional<DraftSet> redo(DraftSet current) {
        return move(current, redo, undo);
    }

    void replaceAll(UnaryOperator<DraftSet> change) {
        for (Deque<DraftSet> states : List.of(undo, redo)) {
            List<DraftSet> changed = states.stream().map(change).toList();
            states.clear();
            states.addAll(changed);
        }
    }

    private Optional<DraftSet> move(DraftSet current, Deque<DraftSet> from, Deque<DraftSet> to) {
        if (from.isEmpty()) {
            return Optional.empty();
        }
        endBurst();
        to.push(current);
        return Optional.of(from.pop());
    }
}
