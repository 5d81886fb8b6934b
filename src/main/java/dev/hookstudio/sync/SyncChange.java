package dev.hookstudio.sync;

import dev.hookstudio.text.Words;

/** What a sync would do to one part. */
public record SyncChange(SyncAction action, PartStamp part) {
    /** An updated part replaces the version that was taken before. */
    public enum SyncAction {
        ADD,
        UPDATE,
        REMOVE
    }

    public String line() {
        return Words.capital(Words.id(action)) + " " + part.title();
    }
}
