package dev.hookstudio.lint.checks.settings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.load.Fault;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.lint.checks.StrayHooks;
import dev.hookstudio.lint.fix.JsonMerge;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Tree;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

@Check.Info(
        id = "misplaced-hooks",
        severity = Severity.ERROR,
        title = "Hooks stand where they are never read",
        explanation = """
        Claude Code does not read `.claude/hooks.json`, `~/.claude/settings.local.json`, events outside the `hooks` \
        key, or hooks in a plugin's agents. Move them to a file that it reads. A guard such as PreToolUse \
        outside `hooks` also makes it ignore the rest of that file.""")
public final class MisplacedHooks implements Check {
    private static final Pointer HOOKS = HookFileReader.HOOKS;

    @Override
    public void matchDocument(HookFile file, Document document, CheckContext context) {
        for (Tree.Child entry : document.root().liveEntries()) {
            Site site = Site.of(file, entry.head());
            Pointer at = Pointer.of(entry.key());
            JsonNode value = entry.tree().value();
            Optional<Fault> stray = file.faults().stream()
                    .filter(fault -> fault.kind() == Fault.Cause.STRAY_GUARD)
                    .filter(fault -> fault.pointer().steps().get(0).equals(entry.key()))
                    .findFirst();
            String loss = stray.map(fault -> " " + fault.consequence() + ".").orElse("");
            if (Catalogue.find(entry.name()).isPresent() && value.isContainerNode()) {
                context.report(
                                site,
                                "These hooks never run: " + entry.name()
                                        + " stands at the top level. Events belong under the key \"hooks\"." + loss)
                        .edit(
                                "Move it under \"hooks\"",
                                Messages.HOOKS_START,
                                true,
                                old -> JsonMerge.merged(old, HOOKS.then(entry.key()), value)
                                        .remove(at));
            } else if (!at.equals(HOOKS)
                    && StrayHooks.holdsEvents(value)
                    && Words.nearest(entry.name(), List.of("hooks")).isPresent()) {
                context.report(
                                site,
                                "These hooks never run: the key must be \"hooks\", not \"" + entry.name() + "\"."
                                        + loss)
                        .edit(
                                "Move them under \"hooks\"",
                                Messages.HOOKS_START,
                                true,
                                old -> JsonMerge.merged(old, HOOKS, value).remove(at));
            } else if (file.source().layer().isSettings() && nestsHooks(entry)) {
                context.report(
                        stray.isPresent() ? Severity.ERROR : Severity.WARNING,
                        site,
                        "These hooks never run: \"hooks\" stands inside \"" + entry.name()
                                + "\". It belongs at the top level." + loss);
            } else {
                stray.ifPresent(fault -> context.report(Site.of(file, fault.span()), fault.message() + "."));
            }
        }
        file.lacks()
                .filter(key -> !file.handlers().isEmpty())
                .ifPresent(key -> context.report(
                        Severity.WARNING,
                        Site.of(file, HOOKS),
                        "These hooks never run: the agent has no \"" + key + "\", so Claude Code skips it."));
    }

    @Override
    public void matchProject(CheckContext context) {
        StrayHooks strays = context.project().strays();
        strays.files.forEach(stray -> unread(stray.file(), stray.target(), context));
        strays.pluginAgents.forEach(
                file -> context.report(
                        Severity.WARNING,
                        Site.of(file, HOOKS),
                        "These hooks never run: Claude Code does not read hooks in a plugin's agents. Move them to the plugin's hooks/hooks.json, or the agent to .claude/agents."));
    }

    static boolean nestsHooks(Tree.Child entry) {
        return StrayHooks.holdsEvents(entry.tree().value().path("hooks"))
                && !entry.name().equals("hooks");
    }

    private static void unread(HookFile file, Path target, CheckContext context) {

        JsonNode root = requireNonNull(file.document()).root().value();
        Site site = Site.of(file, HOOKS);
        String shown = context.places().show(target);
        // A plugin may keep a file for another tool beside the one that Claude Code reads.
        boolean spare = target.endsWith("hooks/hooks.json")
                && context.config().file(target).isPresent();
        PendingFinding finding = context.report(
                spare ? Severity.HINT : Severity.ERROR,
                site,
                "These hooks never run: Claude Code does not read "
                        + context.places().show(file.path()) + ". Move them to " + shown + ".");
        if (root.has("hooks") && !spare) {
            finding.fix(
                    "Move them to " + shown,
                    Messages.HOOKS_START,
                    false,
                    site.edit(document -> document.remove(HOOKS))
                            .andThen(step -> step.edit(
                                    target, document -> JsonMerge.merged(document, HOOKS, root.path("hooks")))));
        }
    }
}
