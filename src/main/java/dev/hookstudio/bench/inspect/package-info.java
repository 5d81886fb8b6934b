/** Tries handlers on sample inputs, to tell what they start, read, write and contact. */
package dev.hookstudio.bench.inspect;
