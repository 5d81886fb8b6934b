/** Statistics of a replay: calls, handlers' costs, doubts and permission prompts. */
package dev.hookstudio.replay.insights;
