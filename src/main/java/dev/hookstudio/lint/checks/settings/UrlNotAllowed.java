package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.match.Wildcard;
import dev.hookstudio.model.HandlerType;
import java.util.stream.Stream;

@Check.Info(
        id = "url-not-allowed",
        severity = Severity.ERROR,
        title = "The URL is off the allow list",
        explanation = """
        Once any layer sets `allowedHttpHookUrls`, an HTTP handler whose URL matches none of its entries is an \
        error, and the action goes ahead.""")
public final class UrlNotAllowed implements Check {
    static final String MESSAGE =
            "The request is never sent: the URL matches no entry of allowedHttpHookUrls in any layer.";

    @Override
    public void matchProject(CheckContext context) {
        refused(context)
                .filter(hook -> !isDisarmedGuard(hook))
                .forEach(hook -> context.report(hook.at("url"), MESSAGE));
    }

    /** The HTTP handlers whose URL is off the allow list. */
    static Stream<Hook> refused(CheckContext context) {
        return context.project().hooks().stream()
                .filter(hook -> hook.handler().type() == HandlerType.HTTP
                        && hook.handler().isActive())
                .filter(hook -> !context.config()
                        .effective()
                        .allowedUrls()
                        .permits(
                                hook.handler(),
                                pattern ->
                                        Wildcard.matches(pattern, hook.handler().text("url"))));
    }

    /** A guard that another file's list refuses is reported by {@link GuardDisarmed}. */
    static boolean isDisarmedGuard(Hook hook) {
        return hook.isGuard() && !hook.file().setting("allowedHttpHookUrls").isArray();
    }
}
