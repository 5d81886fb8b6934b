/** Editors and viewers of text, with syntax colours and completion. */
package dev.hookstudio.ui.common.editor;
