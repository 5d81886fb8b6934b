/** What recordings say was denied, asked or failed, and which hook or rule here is behind it. It runs nothing. */
package dev.hookstudio.replay.why;
