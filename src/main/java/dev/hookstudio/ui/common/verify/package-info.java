/** "Ask Claude Code", for one call beside its verdict, or for many. */
package dev.hookstudio.ui.common.verify;
