package dev.hookstudio.lint;

/** An error is certain, a warning is likely, and a hint may be just what was meant. */
public enum Severity {
    ERROR,
    WARNING,
    HINT
}
