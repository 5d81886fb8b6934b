/** The rows and the form that show and edit permission rules and the default mode. */
package dev.hookstudio.ui.layers.permissions;
