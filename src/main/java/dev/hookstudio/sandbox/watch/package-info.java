/** Observes a run: its system calls, the files it changed, and what the sandbox kept from it. */
package dev.hookstudio.sandbox.watch;
