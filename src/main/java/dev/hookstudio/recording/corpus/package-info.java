/** The corpus as a file, and its events in a form that fits any machine. The package {@code corpus} fills it. */
package dev.hookstudio.recording.corpus;
