/** Asks the user's own Claude Code what the rules make of tool calls, without carrying any out. */
package dev.hookstudio.verify;
