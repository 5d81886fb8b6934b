package dev.hookstudio.script.bash;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.script.flow.ScriptInvocation;
import dev.hookstudio.script.flow.StandardStreams;
import dev.hookstudio.script.flow.StreamNames;
import dev.hookstudio.script.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Walks the branches, loops and pipelines of shell code in the order in which they would run. */
public final class BashWalk {

    private static final int UNROLL_LIMIT = 40;

    private final HandlerWalk walk;
    private final ControlFlow flow;
    private final BashState shell;
    private final BashCommands commands;
    private final BashConditions tests;
    private final BashPipelines pipelines;
    private final BashVariables variables;

    public BashWalk(HandlerWalk walk, FactCollector facts, ProcessScope scope, ScriptInvocation launch) {
        this.walk = walk;
        this.flow = walk.flow();
        this.shell = new BashState(facts, scope, launch);
        this.commands = new BashCommands(walk, shell, this::visit);
        this.tests = new BashConditions(walk, flow, shell);
        this.pipelines = new BashPipelines(flow, shell);
        this.variables = new BashVariables(flow, shell);
    }

    public void run(SyntaxNode root) {
        visit(root, true);
        commands.functions().walkUncalled();
    }

    private Condition visit(SyntaxNode node) {
        return visit(node, false);
    }

    private Condition visit(SyntaxNode node, boolean last) {
        return visit(node, List.of(), last);
    }

    /**
     * @param redirects the redirections after the node; in a list or pipeline they apply to the last command
     * @param last whether the node's status becomes the exit status of the process
     * @return what the node's status depends on
     */
    private Condition visit(SyntaxNode node, List<SyntaxNode> redirects, boolean last) {
        if (shell.launch.isPlainShell()) {
            BashPitfalls.bashOnly(node)
                    .ifPresent(
                            syntax -> flow.note(shell.facts, node.span(), at -> new ScriptFact.NeedsBash(syntax, at)));
        }
        return walk.step(shell.facts, node.span(), Condition.CHECK, () -> switch (node.type()) {
            case "command" -> commands.command(node, redirects, last);
            case "redirected_statement" -> redirected(node, redirects, last);
            case "list" -> list(node, redirects, last);
            case "pipeline" -> pipeline(node.parts(), redirects, last);
            case "negated_command" -> visit(node.part(0), redirects, false).negated();
            case "test_command" -> {
                variables.within(true, () -> children(node));
                shell.lastLoss = null;
                yield tests.test(node);
            }
            default -> {
                if (redirects.isEmpty()) {
                    other(node, last);
                } else {
                    flow.withStreams(new BashRedirects(walk, flow, shell).apply(redirects), () -> other(node, last));
                }
                yield node.is("variable_assignment") ? Condition.PRESENCE : Condition.CHECK;
            }
        });
    }

    private void other(SyntaxNode node, boolean last) {
        switch (node.type()) {
            case "program", "compound_statement", "do_group", "else_clause" -> sequence(node.parts(), last);
            case "variable_assignment" -> commands.assignment(node);
            case "declaration_command" -> commands.declaration(node);
            case "unset_command" -> node.parts().forEach(name -> shell.assign(name.text(), PartialText.GAP));
            case "function_definition" -> commands.functions().define(node);
            case "if_statement" -> {
                List<SyntaxNode> clauses = node.parts(BashWalk::isClause);
                conditional(node, clauses.stream().limit(UNROLL_LIMIT).toList(), last);
            }
            case "case_statement" -> {
                visit(node.get("value"));
                arms(node.get("value"), node.parts(part -> part.is("case_item")), last);
            }
            case "for_statement" -> loop(node);
            case "while_statement", "c_style_for_statement" -> maybe(Condition.CHECK, () -> children(node));
            case "subshell" -> subshell(flow.streams().keepingExitCodeIf(last), () -> sequence(node.parts(), true));
            case "command_substitution", "process_substitution" -> substitution(node);
            case "expansion" -> variables.expansion(node, () -> children(node));
            case "variable_name" -> variables.reads(node);
            case "postfix_expression", "binary_expression" -> {
                children(node);
                if (node.part(0).is("variable_name") || node.part(0).is("word")) {
                    shell.branchDependent.add(node.part(0).text());
                }
            }
            case "ERROR" -> {
                // In code that did not parse, only complete commands are reliable, and their order is not.
                flow.streamUses().runsUnreadCode(shell.facts, node.span());
                flow.unreached(
                        () -> node.parts(part -> !part.is("variable_name")).forEach(this::visit));
            }
            default -> children(node);
        }
    }

    private void children(SyntaxNode node) {
        node.parts().forEach(this::visit);
    }

    private Condition sequence(List<SyntaxNode> statements, boolean last) {
        Condition status = Condition.CHECK;
        for (int i = 0; i < statements.size(); i++) {
            boolean passedOn =
                    i + 1 == statements.size() ? last : statements.get(i + 1).hasText("exit $?");
            if (BashPipelines.readsStatus(statements.get(i))) {
                pipelines.statusIsTested();
            }
            shell.lastLoss = null;
            status = visit(statements.get(i), passedOn || (shell.exitsOnError && shell.testDepth == 0));
        }
        return status;
    }

    private void fork(Condition condition, Runnable then, Runnable otherwise) {
        flow.fork(condition, shell.inBranch(then), shell.inBranch(otherwise));
    }

    private void maybe(Condition condition, Runnable then) {
        fork(condition, then, () -> {});
    }

    private Condition tested(Supplier<Condition> test) {
        shell.testDepth++;
        Condition status = test.get();
        shell.testDepth--;
        return status;
    }

    private Condition list(SyntaxNode node, List<SyntaxNode> redirects, boolean last) {
        boolean both = node.has("&&");

        // In `test && echo No && exit 2`, the message and the exit are one branch.
        Runnable adopt = both && BashPipelines.endsWithMessage(node.part(0)) ? flow.adoptingOutput() : () -> {};
        Condition first = both || BashFiles.isRequired(node)
                ? visit(node.part(0), last && both)
                : tested(() -> visit(node.part(0)));
        if (BashPipelines.actsOnStatus(node)) {
            pipelines.statusIsTested();
        }
        List<Condition> second = new ArrayList<>();
        maybe(both ? first : first.negated(), () -> {
            adopt.run();
            second.add(visit(node.part(1), redirects, last));
        });
        return both ? first.and(second.get(0)) : first.or(second.get(0));
    }

    private static boolean isClause(SyntaxNode node) {
        return node.is("elif_clause") || node.is("else_clause");
    }

    private void conditional(SyntaxNode clause, List<SyntaxNode> rest, boolean last) {
        if (clause.is("else_clause")) {
            visit(clause, last);
            return;
        }
        List<SyntaxNode> test = clause.children().stream()
                .takeWhile(child -> !child.is("then"))
                .filter(SyntaxNode::named)
                .toList();
        List<SyntaxNode> body = clause.parts().stream()
                .skip(test.size())
                .filter(part -> !isClause(part))
                .toList();
        Condition holds = tested(() -> sequence(test, false));
        pipelines.statusIsTested();
        fork(holds, () -> sequence(body, last), () -> {
            if (!rest.isEmpty()) {
                conditional(rest.get(0), rest.subList(1, rest.size()), last);
            }
        });
    }

    private void arms(SyntaxNode subject, List<SyntaxNode> items, boolean last) {
        if (!items.isEmpty()) {
            SyntaxNode item = items.get(0);
            item.all("value").forEach(this::visit);
            walk.step(shell.facts, item.span(), item, () -> {
                List<SyntaxNode> body = item.parts(part -> !part.role().equals("value"));
                List<SyntaxNode> rest = items.subList(1, items.size());
                fork(tests.arm(subject, item), () -> sequence(body, last), () -> arms(subject, rest, last));
                return item;
            });
        }
    }

    /** Unrolls a loop whose items are known. */
    private void loop(SyntaxNode node) {
        node.all("value").forEach(this::visit);
        node.all("value").forEach(new BashSplitting(flow, shell)::noteWord);
        List<String> items = shell.words().items(node.all("value"));
        for (String item :
                items.isEmpty() || items.size() > UNROLL_LIMIT || !flow.live() ? List.of(PartialText.GAP) : items) {
            maybe(Condition.CHECK, () -> {
                shell.declare(node.get("variable").text(), item);
                visit(node.get("body"));
            });
        }
        shell.declare(node.get("variable").text(), PartialText.GAP);
    }

    private Condition pipeline(List<SyntaxNode> stages, List<SyntaxNode> redirects, boolean last) {
        StandardStreams streams = flow.streams();
        String first = "";
        List<Condition> status = new ArrayList<>(List.of(Condition.CHECK));
        for (int i = 0; i < stages.size(); i++) {
            SyntaxNode stage = stages.get(i);
            boolean end = i + 1 == stages.size();
            StandardStreams.Sink pipe = StandardStreams.Sink.pipe();
            flow.process(
                    end ? streams.keepingExitCodeIf(last) : streams.to(1, pipe).keepingExitCodeIf(false),
                    () -> status.add(visit(stage, end ? redirects : List.of(), true)));
            if (!end) {
                pipelines.passes(stage, pipe.text(), stages.get(i + 1));
            }
            first = i == 0 ? shell.lastCommand : first;
            streams = streams.from(pipe.text());
        }
        pipelines.ended(stages, first, !redirects.stream().allMatch(redirect -> redirect.hasText(">&2")));
        return status.get(status.size() - 1);
    }

    private void subshell(StandardStreams streams, Runnable body) {
        ProcessScope outer = shell.scope;
        shell.scope = shell.scope.subshell();
        flow.process(streams, body);
        shell.scope = outer;
    }

    private void substitution(SyntaxNode node) {
        StandardStreams.Sink pipe = StandardStreams.Sink.pipe();

        subshell(flow.streams().to(1, pipe).keepingExitCodeIf(false), () -> {
            SyntaxNode file = node.part(0).get("destination");
            if (node.part(0).is("file_redirect")
                    && StreamNames.descriptor(shell.words().value(file)) == 0) {
                flow.streamUses().opens(shell.words().value(file), flow.streams(), shell.facts, file.span());
                flow.printing().print(1, flow.streamUses().drain(shell.facts, node.span()), shell.facts, node.span());
            }
            variables.within(false, () -> children(node));
        });
        shell.captured.put(node, pipe.text());
    }

    private Condition redirected(SyntaxNode node, List<SyntaxNode> outer, boolean last) {
        List<SyntaxNode> own = BashRedirects.of(node);
        Map<Boolean, List<SyntaxNode>> follows = own.stream()
                .flatMap(redirect -> redirect.parts().stream())
                .filter(part -> !part.is("file_redirect"))
                .collect(Collectors.partitioningBy(
                        part -> part.is("pipeline") || part.role().equals("right")));
        follows.getOrDefault(false, List.of()).forEach(this::visit);
        List<SyntaxNode> after = follows.getOrDefault(true, List.of());
        Condition status = visit(
                node.get("body"), Stream.concat(own.stream(), outer.stream()).toList(), last && after.isEmpty());
        after.forEach(rest -> maybe(
                Condition.CHECK, () -> flow.withStreams(flow.streams().from(PartialText.GAP), () -> visit(rest))));
        return status;
    }
}
