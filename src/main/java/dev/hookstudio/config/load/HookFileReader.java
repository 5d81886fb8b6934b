package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.load.Fault.Cause;
import dev.hookstudio.config.load.Fault.Loss;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.Field.JsonType;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the handlers in one file, and the faults that make Claude Code ignore them. */
public final class HookFileReader {
    public static final Pointer HOOKS = Pointer.of("hooks");

    private final Source source;
    private final Lines lines;
    private final List<Handler> handlers = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();

    private HookFileReader(Source source, String text) {
        this.source = source;
        this.lines = new Lines(text);
    }

    static HookFile read(Source source, FileView view) {
        try {
            return view.readStrictly(source.file())
                    .map(text -> read(source, text))
                    .orElseGet(() -> new HookFile(
                            source, false, "", Document.parse(Document.Syntax.JSON, ""), List.of(), List.of()));
        } catch (InputException e) {
            return unparsed(source, "", Cause.UNREADABLE, 0, Loss.UNKNOWN, String.valueOf(e.getMessage()));
        }
    }

    public static HookFile read(Source source, String text) {
        try {
            return new HookFileReader(source, text).file(Document.parse(Document.Syntax.of(source.file()), text));
        } catch (SyntaxException e) {
            if (e.isPastLimit()) {
                return unparsed(source, text, Cause.UNREADABLE, e.offset(), Loss.UNKNOWN, e.problem());
            }
            Loss loss = source.layer().isFrontmatter() ? Loss.ALL_HOOKS : unlessManaged(source, Loss.FILE);
            return unparsed(source, text, Cause.SYNTAX, e.offset(), loss, e.problem());
        }
    }

    /** Claude Code does not run without an administrator's guards. A server's broken policy was not observed. */
    private static Loss unlessManaged(Source source, Loss loss) {
        return source.layer() == Layer.MANAGED && !source.file().endsWith(Places.SERVER_POLICY) ? Loss.START : loss;
    }

    private static HookFile unparsed(Source source, String text, Cause kind, int offset, Loss loss, String cause) {
        var fault = new Fault(kind, Pointer.ROOT, Span.at(offset), loss, cause);
        return new HookFile(source, true, text, null, List.of(), List.of(fault));
    }

    /** The hooks that a marketplace gives one of its plugins. */
    static HookFile readEntry(Source source, Document marketplace, Pointer hooks) {
        return new HookFileReader(source, marketplace.text()).withHooksAt(hooks, marketplace, false);
    }

    private HookFile file(Document document) {
        Tree root = document.root();
        Loss whole = source.layer() == Layer.PLUGIN ? Loss.PLUGIN : Loss.FILE;
        if (!root.value().isObject()) {
            faults.add(new Fault(
                    Cause.MISTYPED_SETTING,
                    Pointer.ROOT,
                    root.span(),
                    unlessManaged(source, Loss.FILE),
                    "it must hold one JSON object"));
        } else if (source.layer().isSettings()) {
            ValueTypes.wrongSettings(root).forEach(wrong -> addMistyped(wrong, document));
        } else {
            ValueTypes.wrongIn(
                            isManifest() ? "manifest" : source.layer() == Layer.PLUGIN ? "hooks" : "frontmatter", root)
                    .forEach(wrong -> faults.add(
                            new Fault(Cause.MISTYPED_SETTING, wrong.pointer(), wrong.span(), whole, wrong.problem())));
        }
        if (source.layer() == Layer.PLUGIN && !isManifest() && document.text().startsWith("\uFEFF")) {
            faults.add(new Fault(Cause.SYNTAX, Pointer.ROOT, Span.at(0), Loss.FILE, "it must be saved without a BOM"));
        }
        if (source.layer() != Layer.MANAGED) {
            StrayGuards.in(root)
                    .forEach(at -> faults.add(new Fault(
                            Cause.STRAY_GUARD,
                            at,
                            root.at(at).orElseThrow().span(),
                            whole,
                            "a " + at.last() + " guard stands where it is never read")));
        }
        return withHooksAt(HOOKS, document, isManifest());
    }

    private HookFile withHooksAt(Pointer pointer, Document document, boolean mayBeList) {
        document.root().at(pointer).ifPresent(hooks -> {
            readEvents(hooks, pointer);
            if (mayBeList && hooks.value().isArray()) {
                hooks.entries().forEach(entry -> readEvents(entry.tree(), pointer.then(entry.key())));
            }
        });
        faults.sort(Comparator.comparingInt(fault -> fault.span().start()));
        var file = new HookFile(source, true, document.text(), document, List.copyOf(handlers), List.copyOf(faults));
        return file.fatalFault()
                .map(fault -> file.switchedOff(fault.consequence() + ": on line "
                        + lines.line(fault.span().start()) + ", " + fault.cause()))
                .orElse(file);
    }

    private boolean isManifest() {
        return source.file().endsWith(Plugins.MANIFEST);
    }

    private void addMistyped(ValueTypes.WrongValue wrong, Document document) {
        Pointer pointer = wrong.pointer();
        JsonNode value = document.valueAt(pointer);
        // Claude Code gives up a file for its "hooks" only if they hold entries, which may be guards.
        boolean harmless =
                (pointer.equals(HOOKS) && value.isEmpty()) || pointer.equals(Pointer.of(Switches.PLUGIN_ONLY));
        Loss loss;
        if (source.layer() == Layer.MANAGED) {
            loss = ManagedFallbacks.replacement(pointer, value).isPresent() ? Loss.REPLACED : Loss.KEY;
        } else {
            loss = harmless ? Loss.KEY : Loss.FILE;
        }
        faults.add(new Fault(Cause.MISTYPED_SETTING, pointer, wrong.span(), loss, wrong.problem()));
    }

    private void readEvents(Tree map, Pointer pointer) {
        if (!map.value().isObject()) {
            return;
        }
        for (Tree.Child entry : map.liveEntries()) {
            String event = entry.name();
            Tree groups = entry.tree();
            if (Catalogue.find(event).isEmpty()) {
                faults.add(new Fault(
                        Cause.UNKNOWN_EVENT, pointer.then(event), entry.head(), Loss.KEY, event + " is not an event"));
            }
            if (groups.value().isArray()) {
                groups.entries().forEach(group -> readGroup(event, group.tree(), pointer.then(event, group.key())));
            } else {
                malformed(event, groups, pointer.then(event), event + " must hold a list of groups");
            }
        }
    }

    private void readGroup(String event, Tree group, Pointer pointer) {
        Optional<Tree> list = group.child("hooks").filter(hooks -> hooks.value().isArray());
        if (list.isEmpty()) {
            String why = malformed(event, group, pointer, "a group must be an object with a \"hooks\" list");
            add(event, "", group, pointer, why);
            return;
        }
        String groupFault = Field.optional("matcher", JsonType.TEXT, "")
                .problemIn(group.value())
                .map(problem ->
                        malformed(event, group.child("matcher").orElseThrow(), pointer.then("matcher"), problem))
                .orElse(null);
        for (Tree.Child entry : list.get().entries()) {
            Pointer at = pointer.then("hooks", entry.key());
            String why = HandlerType.problem(entry.tree().value())
                    .map(problem -> malformed(event, entry.tree(), at, problem))
                    .orElse(groupFault);
            add(event, Json.text(group.value().path("matcher")), entry.tree(), at, why);
        }
    }

    private void add(String event, String matcher, Tree tree, Pointer pointer, @Nullable String fault) {
        String why =
                Catalogue.find(event).isEmpty() ? "Claude Code ignores this: " + event + " is not an event" : fault;
        int line = lines.line(tree.span().start());
        handlers.add(new Handler(source, event, matcher, tree.value(), pointer, tree.span(), line, why));
    }

    /** Records the fault, and returns why the entry does not run. */
    private String malformed(String event, Tree tree, Pointer pointer, String cause) {
        Catalogue.find(event)
                // An event that is null holds no guard.
                .map(spec -> spec.has(EventSpec.Trait.GUARD) && !(tree.value().isNull() && event.equals(pointer.last()))
                        ? unlessManaged(source, Loss.ALL_HOOKS)
                        : Loss.ENTRY)
                .ifPresent(loss -> faults.add(new Fault(Cause.MALFORMED, pointer, tree.span(), loss, cause)));
        return new Fault(Cause.MALFORMED, pointer, tree.span(), Loss.ENTRY, cause).message();
    }
}
