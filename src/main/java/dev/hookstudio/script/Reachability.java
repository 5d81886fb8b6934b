package dev.hookstudio.script;

/** When a point in a handler's code is reached, from most to least certain. */
public enum Reachability {
    ALWAYS,
    /** Always, unless earlier code has denied or blocked. */
    UNLESS_REFUSED,
    /** After code that lets some runs end early. */
    SOMETIMES,
    /** In a branch whose condition does not depend on the event. */
    ON_CHECK,
    /** In a branch whose condition depends on the event. */
    ON_INPUT,
    /** After an exception, or when something that the code needs is empty or absent. */
    ON_ERROR;

    public Reachability or(Reachability other) {
        return compareTo(other) >= 0 ? this : other;
    }

    public boolean isOutsideBranches() {
        return compareTo(SOMETIMES) <= 0;
    }

    public boolean isUsual() {
        return compareTo(UNLESS_REFUSED) <= 0;
    }
}
