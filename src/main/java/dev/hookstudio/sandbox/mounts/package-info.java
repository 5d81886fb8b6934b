/** What a handler sees of the file system: hidden, read-only and copy-on-write folders. */
package dev.hookstudio.sandbox.mounts;
