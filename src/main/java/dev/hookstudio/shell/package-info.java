/** Reads a command line into commands and words, and knows the programs that only start another. It runs nothing. */
package dev.hookstudio.shell;
