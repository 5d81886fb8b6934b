/** Finds what a jq filter reads and prints. */
package dev.hookstudio.script.jq;
