package dev.hookstudio.script.bash;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.script.syntax.SyntaxNode;
import java.util.List;
import java.util.regex.Pattern;

/** Finds what gets lost in a pipeline: the first command's status, or the event's backslashes. */
record BashPipelines(ControlFlow flow, BashState shell) {
    private static final String FILTERS = "tail head tee cat";
    private static final String WRAPS_ONE_STATUS =
            "redirected_statement negated_command variable_assignment command_substitution subshell string";
    private static final Pattern FAILS = Pattern.compile("exit [1-9]|block|^\\w+=");

    /** Whether a statement begins by looking at the status of the one before it. */
    static boolean readsStatus(SyntaxNode statement) {
        return statement
                .source()
                .substring(
                        statement.span().start(),
                        Math.min(statement.span().end(), statement.span().start() + 40))
                .matches("(?s)[^\\n;|]*\\$\\?.*");
    }

    /** Whether the right side of {@code ||} does more than go on. */
    static boolean handlesFailure(SyntaxNode statement) {
        return FAILS.matcher(statement.text()).find();
    }

    static boolean endsWithMessage(SyntaxNode statement) {
        return isOneOf(program(lastCommand(statement)), "echo printf");
    }

    void statusIsTested(SyntaxNode statement) {
        if (statement.is("pipeline")) {
            noteLoss(statement.parts(), true);
        } else if (statement.is("list") && statement.has("&&")) {
            statusIsTested(statement.part(1));
        } else if (isOneOf(statement.type(), WRAPS_ONE_STATUS)) {
            statusIsTested(statement.is("variable_assignment") ? statement.get("value") : statement.part(0));
        }
    }

    void outputIsShown(List<SyntaxNode> stages) {
        if (flow.streams().out().channel() == ScriptFact.Prints.Channel.STDOUT) {
            noteLoss(stages, false);
        }
    }

    /** One stage hands its output to the next. */
    void passes(SyntaxNode stage, String output, SyntaxNode next) {
        if (output.equals(TextGaps.EVENT) && expandsEscapes(stage) && parsesJson(next)) {
            flow.note(shell.facts, stage.span(), ScriptFact.EchoesEvent::new);
        }
    }

    private void noteLoss(List<SyntaxNode> stages, boolean tested) {
        SyntaxNode last = stages.get(stages.size() - 1);
        String filter = program(last);
        if (isOneOf(filter, FILTERS)) {
            SyntaxNode first = lastCommand(stages.get(0));
            flow.note(
                    shell.facts,
                    first.span().through(last.span()),
                    at -> new ScriptFact.LosesStatus(first.text(), filter, tested, at));
        }
    }

    /** The grammar takes all of {@code cd x && make 2>&1} for the first stage. */
    private static SyntaxNode lastCommand(SyntaxNode stage) {
        return stage.is("redirected_statement")
                ? lastCommand(stage.get("body"))
                : stage.is("list") ? lastCommand(stage.part(1)) : stage;
    }

    private static String program(SyntaxNode stage) {
        return (stage.is("command") ? stage : stage.get("body")).get("name").text();
    }

    private boolean expandsEscapes(SyntaxNode command) {
        SyntaxNode option = command.get("argument");
        return command.get("name").hasText("echo")
                && !option.hasText("-E")
                && (option.hasText("-e")
                        || shell.launch.isPlainShell()
                        || shell.launch.program().equals("zsh"));
    }

    private static boolean parsesJson(SyntaxNode stage) {
        return isOneOf(program(stage), "jq python python3 node");
    }
}
