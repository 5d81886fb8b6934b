package dev.hookstudio.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file of one layer, as it was read.
 *
 * @param document null if the text does not parse
 * @param handlers all that are written in it, malformed ones included
 */
public record HookFile(
        Source source,
        boolean exists,
        String text,
        @Nullable Document document,
        List<Handler> handlers,
        List<Fault> faults) {
    public Path path() {
        return source.file();
    }

    /** A top-level setting, or nothing if Claude Code ignores the file. */
    public JsonNode setting(String name) {
        boolean ignored = faults.stream().anyMatch(fault -> fault.kind() == Fault.Kind.MISTYPED_SETTING);
        return document == null || ignored
                ? MissingNode.getInstance()
                : document.root().value().path(name);
    }

    HookFile switchedOff(String why) {
        return new HookFile(
                source,
                exists,
                text,
                document,
                handlers.stream().map(handler -> handler.switchedOff(why)).toList(),
                faults);
    }
}
