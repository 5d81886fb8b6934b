/** Chooses the events for a team's corpus, and proves that their stand-ins get the same answers from the hooks. */
package dev.hookstudio.corpus;
