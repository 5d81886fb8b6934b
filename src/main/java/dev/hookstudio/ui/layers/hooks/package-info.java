/** The cards, forms and dialogs that add, edit and inspect handlers. */
package dev.hookstudio.ui.layers.hooks;
