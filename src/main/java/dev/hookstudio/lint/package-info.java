/** Finds faults in hooks and settings by running every check. It writes no file: a fix is a change to the drafts. */
package dev.hookstudio.lint;
