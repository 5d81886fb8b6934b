/** Whether a handler or a rule applies to a call: matchers, {@code if} rules, and patterns for commands and paths. */
package dev.hookstudio.match;
