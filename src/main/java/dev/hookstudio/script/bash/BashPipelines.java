package dev.hookstudio.script.bash;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.util.List;
import java.util.regex.Pattern;

/** Finds what gets lost in a pipeline: the first command's status, or the event's backslashes. */
record BashPipelines(ControlFlow flow, BashState shell) {
    private static final String FILTERS = "tail head tee cat sed cut tr sort uniq";
    private static final Pattern FAILS = Pattern.compile("(?:exit|return) [1-9]|block|deny|fail|^\\w+=");

    private static final Pattern VARIABLE_WORD = Pattern.compile("(?<!\\S)\"?\\$\\{?(?:\\w++|@)}?\"?(?!\\S)");
    private static final Pattern SUCCEEDS = Pattern.compile("^(?:\\{\\s*)?(?:exit|return|echo|\\w+=)");

    record LostStatus(String command, String filter, FactCollector facts, Span span) {}

    /** Whether a statement begins by looking at the status of the one before it. */
    static boolean readsStatus(SyntaxNode statement) {
        return statement
                .source()
                .substring(
                        statement.span().start(),
                        Math.min(statement.span().end(), statement.span().start() + 40))
                .matches("(?s)[^\\n;|]*\\$\\?.*");
    }

    /** Whether the right side of {@code ||} or {@code &&} does more than go on. */
    static boolean actsOnStatus(SyntaxNode list) {
        return (list.has("&&") ? SUCCEEDS : FAILS).matcher(list.part(1).text()).find();
    }

    static boolean endsWithMessage(SyntaxNode statement) {
        return isOneOf(program(lastCommand(statement)), "echo printf");
    }

    /** The code goes on by the status of what has just run. */
    void statusIsTested() {
        note(true);
    }

    /** @param first the command that the first stage ran last */
    void ended(List<SyntaxNode> stages, String first, boolean redirected) {
        SyntaxNode start = lastCommand(stages.get(0));
        SyntaxNode end = stages.get(stages.size() - 1);
        // A command in a variable is known only by its value.
        String command = VARIABLE_WORD.matcher(start.text()).find() ? first : start.text();
        shell.lastLoss = isOneOf(program(end), FILTERS)
                ? new LostStatus(
                        command, program(end), shell.facts, start.span().through(end.span()))
                : null;
        if (!redirected && flow.streams().out().channel() == ScriptFact.Prints.Channel.STDOUT) {
            note(false);
        }
    }

    /** One stage hands its output to the next. */
    void passes(SyntaxNode stage, String output, SyntaxNode next) {
        if (output.equals(TextGaps.EVENT) && expandsEscapes(stage) && parsesJson(next)) {
            flow.note(shell.facts, stage.span(), ScriptFact.EchoesEvent::new);
        }
    }

    private void note(boolean tested) {
        LostStatus loss = shell.lastLoss;
        if (loss != null) {
            flow.note(
                    loss.facts(),
                    loss.span(),
                    at -> new ScriptFact.LosesStatus(loss.command(), loss.filter(), tested, at));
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
