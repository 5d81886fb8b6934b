/** Parses code with tree-sitter into plain nodes, and finds syntax errors. */
package dev.hookstudio.script.syntax;
