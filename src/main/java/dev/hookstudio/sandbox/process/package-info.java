/** Starts and ends programs, with their environment, and describes what they did. */
package dev.hookstudio.sandbox.process;
