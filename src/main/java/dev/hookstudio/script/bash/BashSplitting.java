package dev.hookstudio.script.bash;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FieldUses;
import dev.hookstudio.script.syntax.SyntaxNode;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the values that a command splits at spaces. */
record BashSplitting(ControlFlow flow, BashState shell) {
    private static final Pattern KEEPS_SPACES = Pattern.compile("-[a-z]*[0IiJd].*|--(null|delimiter|replace).*");

    /** {@code written} is the program, then its arguments. Splitting does no harm to a message. */
    void note(String program, List<SyntaxNode> written) {
        if (isOneOf(program, "echo printf logger say")) {
            return;
        }
        written.stream()
                .flatMap(word -> BashPitfalls.unquoted(word).stream())
                .forEach(split -> flow.note(
                        shell.facts,
                        split.span(),
                        at -> new ScriptFact.SplitsVariable(split.part(0).text(), at)));
        List<SyntaxNode> arguments = written.subList(1, written.size());
        arguments.forEach(this::noteWord);
        if (isOneOf(written.get(0).part(0).type(), "simple_expansion expansion")) {
            uses(written.get(0)).passesToShell(program);
        }
        if (arguments.isEmpty()) {
            return;
        }
        SyntaxNode last = arguments.get(arguments.size() - 1);
        String code =
                program.equals("eval") || runsShellCode(written) ? shell.words().value(last) : "";
        if (program.equals("xargs")) {
            code = code.replace("{}", flow.streams().input());
            if (arguments.stream()
                    .map(SyntaxNode::text)
                    .noneMatch(KEEPS_SPACES.asMatchPredicate().or("echo"::equals))) {
                uses(written.get(0)).splits(flow.streams().input());
            }
        }
        uses(last).passesToShell(code);
    }

    /** Code that sets IFS has chosen where words are split. */
    void noteWord(SyntaxNode word) {
        if (isOneOf(word.type(), "simple_expansion expansion command_substitution") && !shell.scope.assigned("IFS")) {
            uses(word).splits(shell.words().value(word));
        }
    }

    private static boolean runsShellCode(List<SyntaxNode> words) {
        int count = words.size();
        return count > 2
                && isOneOf(words.get(count - 3).text(), "sh bash")
                && words.get(count - 2).hasText("-c");
    }

    private FieldUses uses(SyntaxNode word) {
        return new FieldUses(flow, shell.facts, word.span());
    }
}
