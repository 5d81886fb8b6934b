package dev.hookstudio.bench.inspect;

import dev.hookstudio.text.Words;
import java.nio.file.Path;

/**
 * Something besides hooks by which a plugin runs code or gains permissions. It is read, and never tried.
 *
 * @param text what it is and what it would do, as a sentence
 */
public record PluginPart(PartType kind, Path file, String text) {
    /** Most powerful first. */
    public enum PartType {
        MODULE("module"),
        MCP_SERVER("MCP server"),
        ALLOWED_TOOLS("command with allowed-tools"),
        INLINE_SHELL("command that runs shell code"),
        LANGUAGE_SERVER("language server"),
        MONITOR("monitor"),
        PROGRAM("program"),
        UNREADABLE("unreadable file");

        private final String noun;

        PartType(String noun) {
            this.noun = noun;
        }

        String count(long number) {
            String[] words = noun.split("(?= with | that runs )", 2);
            String rest = words.length < 2 ? "" : words[1];
            return Words.count(number, words[0]) + (number == 1 ? rest : rest.replace("runs", "run"));
        }
    }
}
