/** The Permissions mode of Layers: the table of rules, the form for one, and the default mode. */
package dev.hookstudio.ui.layers.permissions;
