package dev.hookstudio.lint.checks.script;

import dev.hookstudio.config.FileView;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.script.ScriptFact.StartsScript;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.script.ScriptLanguage;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A script that the command starts, with the path that it resolves to. */
record ScriptCall(LocatedFact<StartsScript> call, Path file) {

    /** Leaves out paths with backslashes or unexpanded variables, which are reported as such. */
    static List<ScriptCall> of(Hook hook, FileView view) {
        return candidates(hook)
                .filter(call -> !isUnexpanded(hook, call))
                .flatMap(call -> Stream.ofNullable(call.fact().file()).map(file -> new ScriptCall(call, file)))
                .filter(started -> !view.isFolder(started.file))
                .toList();
    }

    static Stream<LocatedFact<StartsScript>> candidates(Hook hook) {
        return hook.inCommand(StartsScript.class)
                .filter(call -> !hasArgumentsInProgram(hook) && !call.written().matches(".*\\\\\\w.*"));
    }

    /** With "args", all of "command" is taken as the program's name. */
    static boolean hasArgumentsInProgram(Hook hook) {
        return hook.handler().isExecForm() && hook.handler().text("command").matches("[\\w.-]++ .*");
    }

    /** Whether a variable or quotes in the path are taken literally. */
    static boolean isUnexpanded(Hook hook, LocatedFact<StartsScript> call) {
        return call.written().matches(hook.handler().isExecForm() ? "[\"'~].*|.*\\$\\w.*" : "'[^']*\\$\\w.*|[\"']~/.*");
    }

    /** Whether the file exists and is started by its own path, without an interpreter. */
    boolean isDirect(FileView view) {
        return view.isFile(file) && call.fact().interpreter().isEmpty();
    }

    /** The file's code, unless it is a shell script, which runs even without a #! line. */
    Stream<ScriptFacts> nonShellCode(Hook hook) {
        return hook.scripts().stream()
                .filter(script -> file.equals(script.file()) && script.language() != ScriptLanguage.BASH);
    }
}
