/** Rebuilds hook events from Claude Code's transcripts and stream-json output. */
package dev.hookstudio.recording.transcript;
