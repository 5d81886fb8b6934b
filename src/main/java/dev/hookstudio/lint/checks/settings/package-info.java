/** Checks on settings files, matchers, the fields of handlers, and how layers combine. */
package dev.hookstudio.lint.checks.settings;
