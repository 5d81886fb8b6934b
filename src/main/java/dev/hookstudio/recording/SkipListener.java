package dev.hookstudio.recording;

/** Is told about the parts of a recording that were left out. */
public interface SkipListener {
    default void skipped(UnreadableRecord record) {}

    /** A file in a folder is not a recording. */
    default void ignored(String why) {}
}
