/** The interface of a check, and what checks read and report through. */
package dev.hookstudio.lint.checks;
