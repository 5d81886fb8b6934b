/** Keeps a replay's events and steps on disk, so that a long recording needs little memory. */
package dev.hookstudio.replay.store;
