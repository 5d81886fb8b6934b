/** The pane that shows a trace, shared by the Bench and Replay screens. */
package dev.hookstudio.ui.common.trace;
