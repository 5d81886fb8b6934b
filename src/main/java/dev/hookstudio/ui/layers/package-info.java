/**
 * The Layers screen: hooks and rules of all layers as cards, source or the effective result.
 * Editable fields read the drafts directly, not a snapshot.
 */
package dev.hookstudio.ui.layers;
