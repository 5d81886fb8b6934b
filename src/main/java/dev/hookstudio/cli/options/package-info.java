/** The options and input that several commands share. */
package dev.hookstudio.cli.options;
