/** Runs each type of handler: commands, HTTP requests, MCP tools and models. */
package dev.hookstudio.sandbox.runner;
