package dev.hookstudio.sync;

import dev.hookstudio.text.Words;

/**
 * Tells whether a part of a project is still as it was, without holding its text.
 *
 * @param file the file that it is or stands in, by its path in the project
 * @param name which one of that file it is; empty for a whole file
 */
public record PartStamp(SyncedKind kind, String file, String name, String checksum) {
    /** What a sync takes. */
    public enum SyncedKind {
        HANDLER,
        RULE,
        PROTECTION,
        FILE
    }

    public String title() {
        return kind == SyncedKind.FILE ? file : "the " + Words.id(kind) + " " + name;
    }

    /** Whether the other is this part, in this or another version. */
    boolean hasSameName(PartStamp other) {
        return kind == other.kind && file.equals(other.file) && name.equals(other.name);
    }

    /** Whether two versions of it cannot stand side by side. */
    boolean isExclusive() {
        return kind == SyncedKind.FILE || kind == SyncedKind.PROTECTION;
    }
}
