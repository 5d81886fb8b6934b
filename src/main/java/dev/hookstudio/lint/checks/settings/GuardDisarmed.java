package dev.hookstudio.lint.checks.settings;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.Switches;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

@Check.Info(
        id = "guard-disarmed",
        severity = Severity.WARNING,
        title = "One layer neutralises another's guard",
        explanation = """
        Of identical handlers only the copy in the highest layer runs, with its own `async`, `timeout` and \
        `onFailure`. `disableAllHooks`, `allowManagedHooksOnly`, `enabledPlugins`, `allowedHttpHookUrls` and an \
        agent of the same name can also take a guard away.""")
public final class GuardDisarmed implements Check {
    /** Below this, a shorter timeout is likely to cut a guard off. */
    private static final double TIGHT_SECONDS = 5;

    @Override
    public void matchProject(CheckContext context) {
        List<Hook> hooks = context.project().hooks();
        Switches switches = context.config().switches();
        List<Hook> guards = hooks.stream().filter(Hook::isGuard).toList();
        List<Hook> silenced = guards.stream()
                .filter(guard -> switches.silence(guard.handler().source()).isPresent() && isWanted(guard, context))
                .toList();
        Optional<Switches.SwitchValue> off = switches.disableAll().filter(Switches.SwitchValue::on);
        off.ifPresent(setting -> reportSwitch(setting, Pointer.of(Switches.DISABLE_ALL), silenced, context));
        Optional<Switches.SwitchValue> managedOnly = switches.managedOnly().filter(Switches.SwitchValue::on);
        managedOnly
                .filter(setting -> off.isEmpty())
                .ifPresent(setting -> reportSwitch(setting, Pointer.of(Switches.MANAGED_ONLY), silenced, context));
        switches.pluginOnly("hooks")
                .filter(setting -> off.isEmpty() && managedOnly.isEmpty())
                .ifPresent(setting -> reportSwitch(
                        setting,
                        Pointer.of(Switches.PLUGIN_ONLY),
                        silenced.stream()
                                .filter(guard -> guard.handler().source().plugin() == null)
                                .toList(),
                        context));
        Map<String, List<Hook>> byPlugin = silenced.stream()
                .filter(guard -> guard.handler().source().plugin() != null)
                .collect(Collectors.groupingBy(
                        guard -> requireNonNull(guard.handler().source().plugin())
                                .id(),
                        TreeMap::new,
                        Collectors.toList()));
        byPlugin.forEach((id, own) -> switches.plugin(id)
                .filter(setting -> !setting.on())
                .ifPresent(setting -> reportSwitch(setting, Pointer.of(Switches.PLUGINS, id), own, context)));
        guards.stream()
                .filter(guard -> guard.handler().layer() == Layer.AGENT)
                .forEach(guard -> reportHiddenAgent(guard, guards, context));
        UrlNotAllowed.refused(context)
                .filter(UrlNotAllowed::isDisarmedGuard)
                .forEach(guard -> context.report(Severity.ERROR, guard.at("url"), UrlNotAllowed.MESSAGE));
        for (HandlerCopies copies : HandlerCopies.in(hooks)) {
            if (copies.runOnce()) {
                // Higher layers come first and win. Within a layer the last copy does.
                if (copies.earlier().handler().layer()
                        == copies.later().handler().layer()) {
                    reportWeakerCopy(copies.later(), copies.earlier(), context);
                } else {
                    reportWeakerCopy(copies.earlier(), copies.later(), context);
                }
            }
        }
    }

    /** A plugin's guard counts only if some layer enables the plugin. */
    private static boolean isWanted(Hook guard, CheckContext context) {
        Source.Plugin plugin = guard.handler().source().plugin();
        return plugin == null
                || !plugin.installed()
                || context.config().files().stream()
                        .anyMatch(file ->
                                file.setting(Switches.PLUGINS).path(plugin.id()).booleanValue());
    }

    private static void reportSwitch(
            Switches.SwitchValue setting, Pointer pointer, List<Hook> guards, CheckContext context) {
        List<Hook> others = guards.stream()
                .filter(guard -> guard.handler().layer() != setting.source().layer())
                .toList();
        HookFile file = context.config().file(setting.source().file()).orElseThrow();
        Site site = Site.of(file, pointer);
        String cause = pointer.last() + " is "
                + Json.compact(requireNonNull(file.document()).valueAt(pointer))
                + " in " + setting.source().title() + ".";
        if (!others.isEmpty()) {
            String who = others.get(0).handler().title()
                    + (others.size() == 1 ? " does" : " and " + Words.count(others.size() - 1L, "other guard") + " do");
            context.report(site, who + " not run: " + cause)
                    .edit(
                            "Remove the setting",
                            "The hooks that it switches off run again, and may block.",
                            false,
                            document -> document.remove(pointer));
        } else if (!guards.isEmpty()) {
            context.report(Severity.HINT, site, "This layer's own guards do not run: " + cause);
        }
    }

    private static void reportHiddenAgent(Hook guard, List<Hook> guards, CheckContext context) {
        Source source = guard.handler().source();
        context.config().files().stream()
                .filter(file -> file.source().layer() == Layer.AGENT
                        && file.source().owner().equals(source.owner())
                        && file.holdsItsName())
                .findFirst()
                .filter(first -> guard.file().holdsItsName()
                        && !first.path().equals(source.file())
                        && guards.stream()
                                .noneMatch(other -> other.file().path().equals(first.path())
                                        && other.spec().equals(guard.spec())))
                .ifPresent(first -> context.report(
                        guard.site(),
                        "This guard does not run: " + context.places().show(first.path())
                                + " has the same name, and hides this agent with its hooks."));
    }

    private static void reportWeakerCopy(Hook winner, Hook loser, CheckContext context) {
        Handler kept = winner.handler();
        Handler lost = loser.handler();
        double timeout = kept.timeout(winner.spec());
        String weakness = kept.isAsync()
                ? "in the background, where it blocks nothing"
                : lost.text("onFailure").equals("block")
                                && !kept.text("onFailure").equals("block")
                        ? "without \"onFailure\": \"block\""
                        : timeout < TIGHT_SECONDS && timeout < lost.timeout(loser.spec())
                                ? "with a timeout of " + kept.text("timeout") + " s"
                                : "";
        if (loser.isGuard() && !weakness.isEmpty()) {
            context.report(
                            kept.isAsync() ? Severity.ERROR : Severity.WARNING,
                            winner.site(),
                            "The guard at " + HandlerCopies.place(lost, context.places())
                                    + " is disarmed: this copy runs in its place, " + weakness + ".")
                    .edit(
                            "Remove this copy",
                            "The other copy runs again, and may block.",
                            false,
                            document -> HookEdits.remove(document, kept.pointer()));
        }
    }
}
