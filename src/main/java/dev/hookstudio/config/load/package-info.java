/** Finds the six layers and reads each file as Claude Code does. */
package dev.hookstudio.config.load;
