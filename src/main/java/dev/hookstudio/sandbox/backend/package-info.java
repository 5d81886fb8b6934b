/** The ways to isolate a handler, and the self-test that chooses among them. */
package dev.hookstudio.sandbox.backend;
