/** What the studio keeps for one user, outside every project. */
package dev.hookstudio.config.home;
