package dev.hookstudio.script;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one text does, with the code that it holds inline ({@code bash -c}, {@code python3 -c}, jq programs).
 *
 * @param file null for a handler's command, whose text is its {@code command} field or, in exec form, its words joined by spaces
 */
public record ScriptFacts(@Nullable Path file, ScriptLanguage language, String text, List<ScriptFact> facts) {
    /** The text less the lines that are only a comment. */
    public String withoutCommentLines() {
        return text.replaceAll("(?m)^[ \\t]*+(?:#|//).*", "");
    }

    public <T extends ScriptFact> List<T> all(Class<T> kind) {
        return facts.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
