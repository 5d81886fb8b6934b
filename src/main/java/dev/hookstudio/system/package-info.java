/**
 * What differs between Linux, macOS and Windows, the studio's own PATH, and scratch folders.
 * The per-system code only builds strings, so all three can be tested on any of them.
 */
package dev.hookstudio.system;
