/**
 * Takes over the shared hooks of another project, and keeps them in step with it. {@link dev.hookstudio.sync.SyncPlan}
 * compares what that project offers, what is here, and what was taken before. Nothing is run.
 */
package dev.hookstudio.sync;
