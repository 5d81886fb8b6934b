package dev.hookstudio.lint;

import dev.hookstudio.lint.checks.Check;

/** The checks that the window names. */
public interface Rule {
    Check SCRIPT_MISSING = Checks.named("script-missing");
    Check SCRIPT_NOT_EXECUTABLE = Checks.named("script-not-executable");
    Check SCRIPT_CRLF = Checks.named("script-crlf");
    Check PROGRAM_MISSING = Checks.named("program-missing");
    Check UNQUOTED_PLACEHOLDER = Checks.named("unquoted-placeholder");
    Check BACKSLASH_PATH = Checks.named("backslash-path");
    Check GUARD_FAILED = Checks.named("guard-failed");
}
