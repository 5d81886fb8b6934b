package dev.hookstudio.script.bash;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.ScriptFact.ReadsVariable.Need;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.syntax.SyntaxNode;

/** Records which variables of the environment shell code reads, and whether it can do without them. */
final class BashVariables {
    private static final String SET_BY_SHELL =
            "_ PWD OLDPWD RANDOM SRANDOM SECONDS EPOCHSECONDS EPOCHREALTIME LINENO FUNCNAME IFS PPID UID EUID HOSTNAME HOSTTYPE OSTYPE MACHTYPE SHLVL OPTARG OPTIND REPLY PIPESTATUS MAPFILE BASH BASHPID BASH_SOURCE BASH_REMATCH BASH_VERSION BASH_VERSINFO BASH_LINENO BASH_COMMAND";

    private final ControlFlow flow;
    private final BashState shell;
    /** Whether the code that is being walked tests its variables, or gives them defaults. */
    private boolean optional;

    BashVariables(ControlFlow flow, BashState shell) {
        this.flow = flow;
        this.shell = shell;
    }

    void within(boolean areOptional, Runnable code) {
        boolean outer = optional;
        optional = areOptional;
        code.run();
        optional = outer;
    }

    void reads(SyntaxNode node) {
        String name = node.text();
        if (optional) {
            shell.tested.add(name);
        }
        if (!name.isEmpty() && !Character.isDigit(name.charAt(0)) && !isOneOf(name, SET_BY_SHELL)) {
            Need need = !flow.live() ? Need.UNREACHED : optional ? Need.OPTIONAL : Need.NEEDED;
            shell.facts.reads(name, need, node.span(), shell.scope);
        }
    }

    /** @param parts walks what stands between the braces */
    void expansion(SyntaxNode node, Runnable parts) {
        SyntaxNode operator = node.get("operator");
        boolean defaults = isOneOf(operator.type(), ":- - := = :+ +");
        if (defaults && node.tree().anyMatch(part -> part.is("command_substitution"))) {
            within(true, () -> flow.fork(Condition.PRESENCE.negated(), shell.inBranch(parts), () -> {}));
        } else {
            within(optional || defaults, parts);
        }
        if (operator.is("!") && !node.part(0).is("subscript")) {
            shell.facts.reads(PartialText.GAP, node.span(), shell.scope);
        } else if (operator.is(":=") || operator.is("=")) {
            shell.assign(node.part(0).text(), shell.words().value(node));
        }
    }
}
