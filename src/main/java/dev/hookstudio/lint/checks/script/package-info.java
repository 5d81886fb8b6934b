/** Checks on commands and the scripts that they start. */
package dev.hookstudio.lint.checks.script;
