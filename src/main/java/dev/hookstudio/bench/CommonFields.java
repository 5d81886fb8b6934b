package dev.hookstudio.bench;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import java.util.List;
import java.util.Set;

/** Adds the fields that every real event has to a hand-written one, since hooks rely on them. */
final class CommonFields {
    private static final String PROMPT_ID = "00000000-0000-4000-8000-000000000001";
    /** Claude Code sends these before there is a prompt. */
    private static final Set<String> WITHOUT_PROMPT = Set.of("Setup", "SessionStart", "InstructionsLoaded");
    /** Claude Code sends these without a permission mode. */
    private static final Set<String> WITHOUT_MODE = Set.of(
            "SessionStart",
            "SessionEnd",
            "InstructionsLoaded",
            "MessageDisplay",
            "CwdChanged",
            "PreCompact",
            "PostCompact",
            "SubagentStart");

    private CommonFields() {}

    static HookEvent addTo(HookEvent event, EffectiveConfig config) {
        HookEvent sample = Catalogue.sample(
                Catalogue.find(event.name()).orElse(Catalogue.get("Stop")),
                event.tool(),
                config.places().project());
        HookEvent whole = event;
        for (String field : List.of("session_id", "cwd", "tool_use_id")) {
            whole = withDefault(whole, field, sample.text(field));
        }
        if (!WITHOUT_PROMPT.contains(event.name())) {
            whole = withDefault(whole, "prompt_id", PROMPT_ID);
        }
        String mode = config.permissions().modeOf(event).map(PermissionMode::id).orElse("");
        return WITHOUT_MODE.contains(event.name()) ? whole : withDefault(whole, Trial.MODE, mode);
    }

    private static HookEvent withDefault(HookEvent event, String field, String value) {
        return event.text(field).isEmpty() && !value.isEmpty() ? event.with(field, value) : event;
    }
}
