package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.FrontmatterReader;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
        boolean ignored = faults.stream().anyMatch(fault -> fault.kind() == Fault.Cause.MISTYPED_SETTING);
        return document == null || ignored
                ? MissingNode.getInstance()
                : document.root().value().path(name);
    }

    /** Whether the studio could not read it, though Claude Code may. */
    public boolean isUnread() {
        return faults.stream().anyMatch(fault -> fault.loss() == Fault.Loss.UNKNOWN);
    }

    /** The required key that an agent is missing, which makes Claude Code skip it. */
    public Optional<String> lacks() {
        return source.layer() != Layer.AGENT || document == null
                ? Optional.empty()
                : Json.text(document.valueAt(Pointer.of("name"))).isEmpty()
                        ? Optional.of("name")
                        : FrontmatterReader.hasValue(text, "description")
                                ? Optional.empty()
                                : Optional.of("description");
    }

    /** Whether this agent or skill hides later ones with the same name. */
    public boolean holdsItsName() {
        return !isUnread() && lacks().isEmpty();
    }

    /** The first fault that makes Claude Code drop all of the file's hooks. */
    public Optional<Fault> fatalFault() {
        return faults.stream().filter(fault -> fault.loss().takesWholeFile()).findFirst();
    }

    HookFile switchedOff(String why) {
        List<Handler> off =
                handlers.stream().map(handler -> handler.switchedOff(why)).toList();
        return new HookFile(source, exists, text, document, off, faults);
    }
}
