/**
 * The Layers screen: all layers as cards, as a table of permission rules, as source or as the effective result.
 * Editable fields read the drafts directly, not a snapshot.
 */
package dev.hookstudio.ui.layers;
