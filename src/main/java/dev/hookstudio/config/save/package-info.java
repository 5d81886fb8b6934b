/** Writes files so that a crash or a second window loses nothing. */
package dev.hookstudio.config.save;
