/** Unsaved changes, their undo history, and the edits that make them. */
package dev.hookstudio.config.draft;
