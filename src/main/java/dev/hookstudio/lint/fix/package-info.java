/** Repairs that checks offer, their preview, and applying all the certain ones. */
package dev.hookstudio.lint.fix;
