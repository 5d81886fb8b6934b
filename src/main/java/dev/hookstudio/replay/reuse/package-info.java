/** Decides when a handler's earlier result still holds, so that it need not run again. */
package dev.hookstudio.replay.reuse;
