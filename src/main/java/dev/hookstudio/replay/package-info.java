/** Replays recorded sessions against one or two versions of a project's hooks, and filters the resulting steps. */
package dev.hookstudio.replay;
