/** What handlers and permission rules share on the Layers screen: columns, cards, fields and the filter. */
package dev.hookstudio.ui.layers.parts;
