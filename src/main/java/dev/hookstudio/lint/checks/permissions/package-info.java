/** Checks on permission rules, in settings and in a handler's "if". */
package dev.hookstudio.lint.checks.permissions;
