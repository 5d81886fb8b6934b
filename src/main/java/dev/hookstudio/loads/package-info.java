/** The files that a handler is made of: its scripts, and the data that they name. Nothing is run to find them. */
package dev.hookstudio.loads;
