/** Reads an older version of a project from git or another folder, and changes nothing in either. */
package dev.hookstudio.replay.git;
