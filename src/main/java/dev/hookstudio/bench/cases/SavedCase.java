package dev.hookstudio.bench.cases;

import dev.hookstudio.bench.Trial;
import java.nio.file.Path;

/** A trial and its expected result, as stored in one file. */
public record SavedCase(Path file, String name, Trial trial, Expectation expect) {
    public SavedCase named(String other) {
        return new SavedCase(file, other, trial, expect);
    }

    public SavedCase trying(Trial other) {
        return new SavedCase(file, name, other, expect);
    }

    public SavedCase expecting(Expectation other) {
        return new SavedCase(file, name, trial, other);
    }
}
