/** What differs between two versions of a project: handlers and all that they load, rules, the mode and switches. */
package dev.hookstudio.replay.diff;
