/**
 * The Bench screen: one call and its result, beside the list of saved cases.
 * The cases are rerun against the drafts.
 */
package dev.hookstudio.ui.bench;
