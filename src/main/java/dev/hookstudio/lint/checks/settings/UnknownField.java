package dev.hookstudio.lint.checks.settings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.Switches;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Tree;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

@Check.Info(id = "unknown-field", severity = Severity.WARNING, title = "There is no such field", explanation = """
        Claude Code ignores an unknown field of a group or a handler. A handler with `"enabled": false` runs.""")
public final class UnknownField implements Check {
    private static final Set<String> NOTES = Set.of("description", "comment", "name", "id", "note", "notes");
    private static final Set<String> SWITCHES = Set.of("enabled", "disabled", "active");
    private static final List<String> GROUP_FIELDS = List.of("matcher", "hooks");
    private static final List<String> SETTINGS = List.of(
            Switches.DISABLE_ALL,
            Switches.MANAGED_ONLY,
            Switches.PLUGINS,
            Switches.PLUGIN_ONLY,
            "allowedHttpHookUrls",
            "httpHookAllowedEnvVars");

    @Override
    public void matchDocument(HookFile file, Document document, CheckContext context) {
        if (!file.source().layer().isSettings()) {
            return;
        }
        for (Tree.Child entry : document.root().liveEntries()) {
            if (!SETTINGS.contains(entry.name()) && !MisplacedHooks.nestsHooks(entry)) {
                Words.nearest(entry.name(), SETTINGS)
                        .ifPresent(meant -> context.report(
                                Site.of(file, entry.head()),
                                "Claude Code ignores this setting: there is no \"" + entry.name() + "\"."
                                        + Messages.didYouMean(Optional.of(meant))));
            }
        }
    }

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        Handler handler = hook.handler();
        List<String> own = Stream.concat(
                        Stream.of("type"), handler.type().fields().stream().map(Field::name))
                .toList();
        if (HandlerType.named(handler.text("type")).isPresent()) {
            unknown(hook, handler.pointer(), own, GROUP_FIELDS, context);
        }
        unknown(hook, hook.group(), GROUP_FIELDS, own, context);
    }

    private static void unknown(
            Hook hook, Pointer owner, List<String> known, List<String> neighbourFields, CheckContext context) {
        Tree tree = requireNonNull(hook.file().document()).root().at(owner).orElseThrow();
        boolean group = owner.equals(hook.group());
        for (Tree.Child entry : tree.liveEntries()) {
            String name = entry.name();
            if (known.contains(name) || NOTES.contains(name) || name.matches("[_$/#].*")) {
                continue;
            }
            Site site = Site.of(hook.file(), entry.head()).about(hook.handler());
            Optional<String> meant =
                    Words.nearest(name, known).filter(field -> !tree.value().has(field));
            String consequence =
                    SWITCHES.contains(name) ? "The handler runs whatever this says" : "Claude Code ignores this field";
            String remedy = neighbourFields.contains(name)
                    ? " It belongs on the " + (group ? "handler." : "group.")
                    : name.matches("(?i)timeout.+") ? " Use \"timeout\", in seconds." : Messages.didYouMean(meant);
            PendingFinding finding = context.report(
                    site,
                    consequence + ": a "
                            + (group ? "group" : Words.id(hook.handler().type()) + " handler") + " has no \"" + name
                            + "\"." + remedy);
            if (SWITCHES.contains(name)
                    && !group
                    && entry.tree().value().equals(BooleanNode.valueOf(name.equals("disabled")))) {
                finding.edit(
                        "Remove the handler",
                        "The handler stops running, and no longer blocks anything.",
                        false,
                        document -> HookEdits.remove(document, owner));
            } else if (meant.isPresent()) {
                finding.edit(
                        "Rename it to " + meant.get(),
                        "The field takes effect, which may change what runs or blocks.",
                        false,
                        document -> document.rename(owner.then(name), meant.get()));
            } else if (!neighbourFields.contains(name)) {
                finding.edit("Remove the field", "", false, document -> document.remove(owner.then(name)));
            }
        }
    }
}
