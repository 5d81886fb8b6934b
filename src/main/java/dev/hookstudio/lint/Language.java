package dev.hookstudio.lint;

import dev.hookstudio.match.ScriptCall;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The languages in which scripts are checked. */
enum Language {
    SHELL("(ba|z|da|k)?sh|source|\\.", "sh|bash|zsh"),
    PYTHON("python[\\d.]*|uv", "py"),
    JAVASCRIPT("node|bun|deno|tsx", "[cm]?[jt]s");
    private final Pattern programs;
    private final Pattern extensions;

    Language(String programs, String extensions) {
        this.programs = Pattern.compile(programs);
        this.extensions = Pattern.compile(extensions);
    }

    static Optional<Language> ofProgram(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        return Stream.of(values())
                .filter(language -> language.programs.matcher(name).matches())
                .findFirst();
    }

    /** By the program that reads the script, else by its first line, else by its name. */
    static Optional<Language> of(ScriptCall call, String text) {
        if (!call.interpreter().isEmpty()) {
            return ofProgram(call.interpreter());
        }
        if (text.startsWith("#!")) {
            return Stream.of(text.lines().findFirst().orElseThrow().split("\\s+", -1))
                    .flatMap(word -> ofProgram(word).stream())
                    .findFirst();
        }
        String name = call.file().toString();
        return Stream.of(values())
                .filter(language -> language.extensions
                        .matcher(name.substring(name.lastIndexOf('.') + 1))
                        .matches())
                .findFirst();
    }
}
