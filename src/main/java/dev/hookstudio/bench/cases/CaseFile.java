package dev.hookstudio.bench.cases;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A case's file, and either what it holds or why it cannot be read. */
public record CaseFile(Path file, @Nullable SavedCase saved, String problem) {
    /** An unreadable case is named after its file. */
    public String name() {
        return saved == null ? CaseFiles.nameOf(file) : saved.name();
    }

    public Optional<SavedCase> readable() {
        return Optional.ofNullable(saved);
    }
}
