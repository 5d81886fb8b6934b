package dev.hookstudio.script;

import static dev.hookstudio.text.Words.isOneOf;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Programs that run code, and the options that tell them which code to run. */
public enum Interpreter {
    SHELL(ScriptLanguage.BASH, "sh bash zsh dash ksh", "-c", "-o -O +o +O --rcfile --init-file", "-n -s --version"),
    PYTHON(ScriptLanguage.PYTHON, "python pypy py", "-c", "-W -X", "-m -V --version"),
    NODE(
            ScriptLanguage.JAVASCRIPT,
            "node nodejs",
            "-e --eval -p --print",
            "-r --require --import --loader --env-file --input-type -C --conditions",
            "-c --check --test --run -v --version"),
    TYPESCRIPT(
            ScriptLanguage.TYPESCRIPT,
            "tsx ts-node bun deno",
            "-e --eval -p --print eval",
            "-r --require --import --preload --tsconfig -P --project -c --config --import-map",
            "test fmt lint check build install add --version"),
    OTHER(null, "ruby perl php pwsh powershell fish", "-c -e -E -r -Command", "-I -ExecutionPolicy", "-l -v --version");

    private final @Nullable ScriptLanguage language;
    private final String names;
    private final String inline;
    private final String optionsWithValue;
    private final String noScript;

    Interpreter(
            @Nullable ScriptLanguage language, String names, String inline, String optionsWithValue, String noScript) {
        this.language = language;
        this.names = names;
        this.inline = inline;
        this.optionsWithValue = optionsWithValue;
        this.noScript = noScript;
    }

    public static Optional<Interpreter> named(String program) {
        String name = program.replaceFirst("(?<![\\d.])[\\d.]++\\z", "");
        return Stream.of(values())
                .filter(interpreter -> isOneOf(name, interpreter.names))
                .findFirst();
    }

    public @Nullable ScriptLanguage language() {
        return language;
    }

    public boolean takesCodeAfter(String word) {
        return has(inline, word);
    }

    public boolean takesValueAfter(String word) {
        return has(optionsWithValue, word);
    }

    public boolean runsNoScriptWith(String word) {
        return has(noScript, word) || (this == PYTHON && word.startsWith("-m"));
    }

    /** Short options may be run together, as in {@code -lc} and {@code -euo}. */
    private boolean has(String options, String word) {
        boolean cluster = this != OTHER
                && word.length() > 2
                && word.startsWith("-")
                && word.chars().skip(1).allMatch(Character::isLetter);
        return isOneOf(word, options)
                || (cluster && word.chars().skip(1).anyMatch(letter -> isOneOf("-" + (char) letter, options)));
    }
}
