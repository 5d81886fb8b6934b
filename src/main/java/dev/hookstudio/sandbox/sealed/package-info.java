/** A sandbox for a program that must neither read nor change the user's files. */
package dev.hookstudio.sandbox.sealed;
