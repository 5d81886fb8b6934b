package dev.hookstudio.config;

import dev.hookstudio.text.Document;
import dev.hookstudio.model.Handler;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import com.fasterxml.jackson.databind.node.MissingNode;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;
import dev.hookstudio.model.Source;
/**
 * One file of one layer, as it was read.
 *
 * @param document null if the text does not parse
 * @param handlers all that are written in it, malformed ones included
 */
public record HookFile(Source source, boolean exists, String text, @Nullable Document document, List<Handler> handlers, List<Fault> faults) {
    public Path path() { return source.file(); }

    /** A top-level setting, or nothing if Claude Code ignores the file. */
    public JsonNode setting(String name) {
        boolean ignored = faults.stream().anyMatch(fault -> fault.kind() == Fault.Kind.MISTYPED_SETTING);
        return document == null || ignored ? MissingNode.getInstance() : document.root().value().path(name);
    }

    HookFile switchedOff(String why) {
        return new HookFile(source, exists, text, document, handlers.stream().map(handler -> handler.switchedOff(why)).toList(), faults);
    }
}
