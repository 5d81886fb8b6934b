/** What the walks of all languages share: control flow, streams, variables and partly known text. */
package dev.hookstudio.script.flow;
