package dev.hookstudio.permission;

import dev.hookstudio.match.CommandPattern;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionSetting;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.ShellWord;
import java.util.List;

/** Claude Code's own sandbox, as the settings describe it. */
final class ClientSandbox {
    private final Permissions permissions;
    private final List<CommandPattern> excluded;

    ClientSandbox(Permissions permissions) {
        this.permissions = permissions;
        excluded = permissions.unsandboxedCommands().stream()
                .map(CommandPattern::of)
                .toList();
    }

    boolean isOn() {
        return permissions.has(PermissionSetting.SANDBOX);
    }

    /** Whether the call asks to run outside the sandbox, and may. */
    boolean isLeftBy(ToolCall call) {
        return isOn()
                && !permissions.has(PermissionSetting.SANDBOX_CANNOT_BE_LEFT)
                && call.event().toolInput().path("dangerouslyDisableSandbox").asBoolean();
    }

    /** Whether a line runs unasked because it runs in the sandbox. */
    boolean allows(ToolCall call, BashLine line, PermissionMode mode) {
        return isOn()
                && permissions.has(PermissionSetting.SANDBOX_ALLOWS_BASH)
                && mode != PermissionMode.PLAN
                && !isLeftBy(call)
                && !isExcluded(line)
                && !usesLoopVariable(line)
                && UncheckedText.quoteInBraces(line.shell.text()).isEmpty();
    }

    private boolean isExcluded(BashLine line) {
        return line.commands.stream()
                .flatMap(command -> command.layers().stream())
                .map(ShellWord::texts)
                .anyMatch(command -> excluded.stream().anyMatch(pattern -> pattern.covers(command)));
    }

    private static boolean usesLoopVariable(BashLine line) {
        List<String> heads =
                line.shell.otherWords().stream().map(ShellWord::raw).toList();
        return line.shell.has(Construct.Feature.FOR)
                && line.shell
                        .words()
                        .flatMap(word -> word.parts().stream())
                        .anyMatch(part -> heads.contains(part.variable()));
    }
}
