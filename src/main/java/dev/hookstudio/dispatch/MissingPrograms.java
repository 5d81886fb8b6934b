package dev.hookstudio.dispatch;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads from a handler's stderr which programs were not on PATH. Claude Code's PATH may be another. */
final class MissingPrograms {
    /** As dash, bash, zsh, env and setsid put it. A name with a slash is a file, which is missing for Claude Code too. */
    private static final Pattern COMPLAINT =
            Pattern.compile("(?m)(?:(?:sh|\\d): (?:exec: )?(NAME): (?:command )?not found"
                    .concat("|: command not found: (NAME)")
                    .concat("|(?:env: ['‘]?|setsid: failed to execute )(NAME)['’]?: No such file or directory)$")
                    .replace("NAME", "[A-Za-z][\\w.+-]{0,80}+"));

    /** Script files and bash builtins, which a different PATH would not supply. */
    private static final Pattern NO_PROGRAM = Pattern.compile(
            ".*\\.(?:sh|bash|py|[cm]?js|ts|rb|pl)|source|function|declare|typeset|let|shopt|pushd|popd|mapfile|readarray");

    private MissingPrograms() {}

    static List<String> in(String stderr) {
        return COMPLAINT
                .matcher(stderr)
                .results()
                .flatMap(found -> Stream.of(found.group(1), found.group(2), found.group(3)))
                .filter(name -> name != null && !NO_PROGRAM.matcher(name).matches())
                .distinct()
                .toList();
    }
}
