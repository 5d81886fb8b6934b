/** What several screens share. Nothing here knows which screen it is on. */
package dev.hookstudio.ui.common;
