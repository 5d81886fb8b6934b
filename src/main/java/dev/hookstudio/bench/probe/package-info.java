/** Tries other forms of a denied call, to find the gaps in a guard. */
package dev.hookstudio.bench.probe;
