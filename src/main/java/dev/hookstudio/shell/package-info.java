/** Reads a command line into commands and words, and knows the programs that start another or take a subcommand. It runs nothing. */
package dev.hookstudio.shell;
