package dev.hookstudio.lint.checks;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A place in a file, with the text that it was found in. */
public record Site(
        Path file, String text, Span span, @Nullable Handler handler) {
    /** The start of a file that was not read. */
    public static Site top(Path file) {
        return new Site(file, "", Span.at(0), null);
    }

    public static Site of(HookFile file, Span span) {
        return new Site(file.path(), file.text(), span, null);
    }

    /** The place of a value, or of the nearest one above it that exists. */
    public static Site of(HookFile file, Pointer pointer) {
        return requireNonNull(file.document())
                .root()
                .at(pointer)
                .map(tree -> of(file, tree.span()))
                .orElseGet(() -> of(file, pointer.parent()));
    }

    public Site about(@Nullable Handler other) {
        return new Site(file, text, span, other);
    }

    public Consumer<Drafts.UndoStep> edit(UnaryOperator<Document> change) {
        return step -> step.edit(file, change);
    }

    public Consumer<Drafts.UndoStep> rewrite(String changed) {
        return step -> step.write(file, changed);
    }
}
