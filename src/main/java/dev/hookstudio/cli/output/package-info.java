/** What commands print, as text and JSON, and how they save their edits. */
package dev.hookstudio.cli.output;
