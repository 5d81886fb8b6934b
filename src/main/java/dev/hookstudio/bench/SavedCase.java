package dev.hookstudio.bench;

import java.nio.file.Path;

/** A trial and what must come of it, as kept in one file. */
public record SavedCase(Path file, String name, Trial trial, Expectation expect) {}
