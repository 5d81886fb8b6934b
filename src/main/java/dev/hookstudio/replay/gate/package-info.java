/** Classes each difference between two versions as harmless, a change or untested, and records what is accepted. */
package dev.hookstudio.replay.gate;
