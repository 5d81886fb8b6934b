package dev.hookstudio.config.load;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
        if (document == null || fatalFault().isPresent()) {
            return MissingNode.getInstance();
        }
        List<Pointer> wrong = faults.stream()
                .filter(fault -> fault.kind() == Fault.Cause.MISTYPED_SETTING)
                .map(Fault::pointer)
                .filter(pointer -> pointer.steps().get(0).equals(name))
                .toList();
        JsonNode root = document.root().value();
        return (wrong.isEmpty() || source.layer() != Layer.MANAGED ? root : ManagedFallbacks.repaired(root, wrong))
                .path(name);
    }

    /** Whether the studio could not read it, though Claude Code may. */
    public boolean isUnread() {
        return faults.stream().anyMatch(fault -> fault.loss() == Fault.Loss.UNKNOWN);
    }

    /** Whether a key at the top is there, and is neither null nor blank. */
    public boolean hasValue(String key) {
        JsonNode value = document == null ? MissingNode.getInstance() : document.valueAt(Pointer.of(key));
        return value.isContainerNode() || !value.asText("").isBlank();
    }

    /** The required key that an agent is missing, which makes Claude Code skip it. */
    public Optional<String> lacks() {
        return source.layer() != Layer.AGENT || document == null
                ? Optional.empty()
                : Stream.of("name", "description").filter(key -> !hasValue(key)).findFirst();
    }

    /** Whether this agent or skill hides later ones with the same name. An agent that does not parse has no name. */
    public boolean holdsItsName() {
        return source.layer() == Layer.AGENT ? document != null && lacks().isEmpty() : !isUnread();
    }

    /** The first fault that makes Claude Code drop all of the file's hooks. */
    public Optional<Fault> fatalFault() {
        return faults.stream().filter(fault -> fault.loss().takesWholeFile()).findFirst();
    }

    HookFile switchedOff(String why) {
        return switchedOff(handler -> true, why);
    }

    HookFile switchedOff(Predicate<Handler> which, String why) {
        List<Handler> changed = handlers.stream()
                .map(handler -> which.test(handler) ? handler.switchedOff(why) : handler)
                .toList();
        return new HookFile(source, exists, text, document, changed, faults);
    }

    HookFile withPluginFault(Pointer pointer, Fault.Loss loss, String cause) {
        return with(Fault.Cause.UNSEEN_PLUGIN, pointer, loss, cause);
    }

    HookFile withIgnored(Pointer pointer, String cause) {
        return with(Fault.Cause.MISTYPED_SETTING, pointer, Fault.Loss.KEY, cause);
    }

    private HookFile with(Fault.Cause kind, Pointer pointer, Fault.Loss loss, String cause) {
        Span span = requireNonNull(document).root().at(pointer).orElseThrow().span();
        List<Fault> more = Stream.concat(faults.stream(), Stream.of(new Fault(kind, pointer, span, loss, cause)))
                .toList();
        return new HookFile(source, exists, text, document, handlers, more);
    }
}
