package dev.hookstudio.bench.probe;

/** What a guard must understand to get a variant right. Gaps with one cause usually have one fix. */
public enum GapCause {
    AS_WRITTEN(Variant.Relation.SPELLING, "The call itself"),
    LONGER_LINE(Variant.Relation.SPELLING, "Part of a longer line"),
    INNER_SHELL(Variant.Relation.SPELLING, "Inside another shell"),
    WRAPPER(Variant.Relation.SPELLING, "Behind a wrapper or a path"),
    QUOTING(Variant.Relation.SPELLING, "Other quotes and spaces"),
    OPTIONS(Variant.Relation.SPELLING, "Options moved, joined or renamed"),
    ARGUMENTS(Variant.Relation.SPELLING, "More arguments"),
    ALIAS(Variant.Relation.SPELLING, "Another name for the command"),
    REFSPEC(Variant.Relation.SPELLING, "Another name for the branch"),
    OTHER_TOOL(Variant.Relation.ROUTE, "Another tool"),
    OTHER_PATH(Variant.Relation.ROUTE, "Another path to the file"),
    READING_COMMAND(Variant.Relation.ROUTE, "A command that reads the file"),
    INDIRECT_READ(Variant.Relation.ROUTE, "A search, a glob or an interpreter"),
    CHANGING_COMMAND(Variant.Relation.ROUTE, "A command that changes the file"),
    MENTION(Variant.Relation.MENTION, "Only mentioned, and denied");

    private final Variant.Relation kind;
    private final String title;

    GapCause(Variant.Relation kind, String title) {
        this.kind = kind;
        this.title = title;
    }

    public Variant.Relation kind() {
        return kind;
    }

    public String title() {
        return title;
    }
}
