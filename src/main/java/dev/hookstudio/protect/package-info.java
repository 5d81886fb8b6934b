/**
 * Protections: their list, the script that enforces it, and the rules and cases that go with a row.
 * Whether a protection stops a call is decided by the script alone, never here.
 */
package dev.hookstudio.protect;
