/** Small controls, dialogs and layout helpers. They know nothing of the open project. */
package dev.hookstudio.ui.common.widgets;
