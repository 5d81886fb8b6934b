/** A team's distinct tool calls, masked and portable, as a file that is committed. */
package dev.hookstudio.recording.corpus;
