/** Finds a project's recordings, records new ones, and archives transcripts. */
package dev.hookstudio.recording.library;
