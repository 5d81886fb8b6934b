/** The Add hook dialog and its three pages: Protect, Ready-made hooks and Write my own. */
package dev.hookstudio.ui.layers.add;
