/** Walks shell code, and finds what its commands start. */
package dev.hookstudio.script.bash;
