/**
 * Makes events and commands safe to commit or post. Patterns for secrets can never be complete, so it keeps what is
 * known to be harmless, and puts stand-ins for the rest.
 */
package dev.hookstudio.share;
