package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.Switches;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Tree;
import java.util.List;

@Check.Info(id = "no-effect", severity = Severity.WARNING, title = "A setting does nothing here", explanation = """
        `once` counts in skills only, `allowManagedHooksOnly` in managed settings only, and `onFailure` not on Stop \
        and its like.""")
public final class NoEffect implements Check {
    @Override
    public void matchDocument(HookFile file, Document document, CheckContext context) {
        if (!file.source().layer().isSettings()) {
            return;
        }
        for (Tree.Child entry : document.root().liveEntries()) {
            if (List.of(Switches.MANAGED_ONLY, Switches.PLUGIN_ONLY).contains(entry.name())
                    && (entry.tree().value().booleanValue()
                            || !entry.tree().value().isEmpty())
                    && file.source().layer() != Layer.MANAGED
                    && !MisplacedHooks.nestsHooks(entry)) {
                context.report(
                        Site.of(file, entry.head()),
                        "Every layer's hooks still run: " + entry.name() + " counts in managed settings only.");
            }
        }
    }

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        Handler handler = hook.handler();
        if (handler.flag("once") && handler.layer() != Layer.SKILL) {
            context.report(
                            Severity.HINT,
                            hook.at("once"),
                            "The handler runs every time: \"once\" counts in skills only.")
                    .edit("Remove \"once\"", "", false, hook.remove("once"));
        }
        if (handler.text("onFailure").equals("block") && hook.spec().has(EventSpec.Trait.IGNORES_ON_FAILURE)) {
            context.report(
                            hook.at("onFailure"),
                            "A failure still blocks nothing: " + hook.spec().name() + " ignores \"onFailure\".")
                    .edit("Remove \"onFailure\"", "", false, hook.remove("onFailure"));
        }
    }
}
