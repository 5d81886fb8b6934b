package dev.hookstudio.model;

/** A switch in the settings that changes what becomes of calls. The highest layer that names it decides. */
public enum PermissionSetting {
    BLOCK_READS_OUTSIDE("permissions", "blockReadsOutsideWorkingDirectories", "true"),
    BLOCK_WRITES_OUTSIDE("permissions", "blockWritesOutsideWorkingDirectories", "true"),
    NO_AUTO_MODE("permissions", "disableAutoMode", "disable"),
    /** Claude Code's own sandbox, not the studio's. */
    SANDBOX("sandbox", "enabled", "true"),
    SANDBOX_ALLOWS_BASH("sandbox", "autoAllowBashIfSandboxed", "true"),
    SANDBOX_CANNOT_BE_LEFT("sandbox", "allowUnsandboxedCommands", "false");

    private final String section;
    private final String key;
    private final String on;

    PermissionSetting(String section, String key, String on) {
        this.section = section;
        this.key = key;
        this.on = on;
    }

    public String section() {
        return section;
    }

    public String key() {
        return key;
    }

    /** The value that turns it on, as text. */
    public String on() {
        return on;
    }
}
