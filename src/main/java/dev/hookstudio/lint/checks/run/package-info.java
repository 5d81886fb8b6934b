/** Checks on what a handler did when it ran. */
package dev.hookstudio.lint.checks.run;
