/** Walks Python, JavaScript and TypeScript through one common syntax tree. */
package dev.hookstudio.script.code;
