/** One event's results under one or two versions of the hooks, and how they differ. */
package dev.hookstudio.replay.compare;
