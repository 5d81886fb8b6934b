package dev.hookstudio.script.bash;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.List;

/** Finds the data files that shell code cannot do without. */
record BashFiles(HandlerWalk walk, BashState shell) {
    /** In {@code source lib.sh || exit 2}, the test is no plan for doing without the file. */
    static boolean isRequired(SyntaxNode list) {
        return isOneOf(list.part(0).get("name").text(), "source .")
                && list.part(1).text().matches("(?s)(\\{.*)?exit [1-9].*");
    }

    void note(String program, List<PartialText> arguments) {
        if (isOneOf(program, "cat jq")) {
            arguments.forEach(file -> reads(file.text(), file.span()));
        } else if (isOneOf(program, "touch tee cp mv")) {
            arguments.forEach(file -> writes(file.text()));
        }
    }

    /** Only a file beside the script counts: elsewhere, other programs may make it. */
    void reads(String path, Span span) {
        shell.scope
                .resolve(path)
                .filter(file ->
                        path.startsWith("/") && file.toString().startsWith(PartialText.parent(shell.self) + "/"))
                .filter(this::isTakenForGranted)
                .ifPresent(file -> walk.flow().note(shell.facts, span, at -> new ScriptFact.NeedsFile(file, at)));
    }

    void writes(String path) {
        shell.scope.resolve(path).ifPresent(walk.files()::looksFor);
    }

    /** Whether the code has no plan for the file's absence. */
    boolean isTakenForGranted(Path file) {
        return !walk.files().wasLookedFor(file)
                && walk.flow().reach().isOutsideBranches()
                && walk.flow().streams().err().channel() != null
                && shell.testDepth == 0;
    }
}
