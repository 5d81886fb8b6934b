/** Saved cases: their files, what they expect, and their results. */
package dev.hookstudio.bench.cases;
