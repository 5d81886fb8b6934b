/**
 * The Replay screen: recordings, their events, the comparison and insights.
 * Full traces are loaded only for the rows on screen.
 */
package dev.hookstudio.ui.replay;
