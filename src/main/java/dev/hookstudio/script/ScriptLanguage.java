package dev.hookstudio.script;

import dev.hookstudio.text.FileNames;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;

/** The languages that the studio can read. */
public enum ScriptLanguage {
    BASH,
    PYTHON,
    JAVASCRIPT,
    TYPESCRIPT;

    /** @param interpreter the program that is given the file; empty if the file is started itself */
    static Optional<ScriptLanguage> of(String interpreter, Path file, String text) {
        Optional<ScriptLanguage> named = ofName(file.toString());
        String program = interpreter.isEmpty() ? shebang(text) : interpreter;
        if (program.isEmpty() || program.equals("uv")) {
            return named.or(() -> Optional.of(PYTHON).filter(python -> !program.isEmpty()));
        }
        return Interpreter.named(program)
                .map(Interpreter::language)
                .map(language ->
                        language == JAVASCRIPT && named.equals(Optional.of(TYPESCRIPT)) ? TYPESCRIPT : language);
    }

    public static Optional<ScriptLanguage> ofName(String file) {
        return Optional.ofNullable(
                switch (file.substring(Math.max(0, file.lastIndexOf('.')))) {
                    case ".sh", ".bash" -> BASH;
                    case ".py" -> PYTHON;
                    case ".js", ".mjs", ".cjs" -> JAVASCRIPT;
                    case ".ts", ".mts", ".cts" -> TYPESCRIPT;
                    default -> null;
                });
    }

    static String shebang(String text) {
        int start = text.startsWith("\uFEFF") ? 1 : 0;
        if (!text.startsWith("#!", start)) {
            return "";
        }
        String line = text.substring(start + 2).lines().findFirst().orElse("");
        return Collections.list(new StringTokenizer(line)).stream()
                .map(word -> FileNames.baseName(word.toString()))
                .filter(word ->
                        !Set.of("env", "npx", "bunx").contains(word) && !word.startsWith("-") && !word.contains("="))
                .findFirst()
                .orElse("");
    }
}
