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
        if (isOneOf(program, "echo printf")) {
            return;
        }
        written.stream()
                .flatMap(word -> BashPitfalls.unquoted(word).stream())
                .forEach(split -> flow.note(
                        shell.facts,
                        split.span(),
                        at -> new ScriptFact.SplitsVariable(split.part(0).text(), at)));
        List<SyntaxNode> arguments = written.subList(1, written.size());
        arguments.stream()
                .filter(word -> isOneOf(word.type(), "simple_expansion expansion command_substitution"))
                .forEach(word -> splits(word, shell.words().value(word)));
        if (program.equals("xargs")
                && !arguments.isEmpty()
                && arguments.stream()
                        .map(SyntaxNode::text)
                        .takeWhile(word -> word.startsWith("-"))
                        .noneMatch(KEEPS_SPACES.asMatchPredicate())) {
            splits(written.get(0), flow.streams().input());
        }
    }

    private void splits(SyntaxNode word, String value) {
        new FieldUses(flow, shell.facts, word.span()).splits(value);
    }
}
