package dev.hookstudio.script.bash;

import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Records the codes with which shell code exits, also those that a branch has put into a variable. */
final class BashExits {
    private static final Pattern CODE = Pattern.compile("[0-9]{1,3}");

    private record KeptCode(int code, ControlFlow.FlowSnapshot snapshot, FactCollector facts, Span digits) {}

    private final ControlFlow flow;
    private final BashState shell;
    private final Map<String, List<KeptCode>> kept = new HashMap<>();

    BashExits(ControlFlow flow, BashState shell) {
        this.flow = flow;
        this.shell = shell;
    }

    void assigned(String name, SyntaxNode value) {
        if (!CODE.matcher(value.text()).matches() || flow.reach().isOutsideBranches()) {
            kept.remove(name);
        } else if (flow.live()) {
            kept.computeIfAbsent(name, key -> new ArrayList<>())
                    .add(new KeptCode(Integer.parseInt(value.text()), flow.snapshot(), shell.facts, value.span()));
        }
    }

    void exit(List<PartialText> arguments, Span span) {
        if (arguments.isEmpty()) {
            flow.end();
            return;
        }
        PartialText code = arguments.get(0);
        if (CODE.matcher(code.text()).matches()) {
            flow.exit(Integer.parseInt(code.text()), code.span(), shell.facts, span);
            return;
        }
        String variable =
                shell.facts.place().apply(code.span()).of(shell.facts.text()).replaceAll("[\"${}]", "");
        for (KeptCode one : kept.getOrDefault(variable, List.of())) {
            // A script that tests the variable may turn its own codes into a block.
            if (one.code() == 2 || !shell.tested.contains(variable)) {
                flow.mayExit(one.code(), one.digits(), one.snapshot(), one.facts(), one.digits());
            }
        }
        flow.mayExitWithAnyCode(shell.facts, span);
        flow.end();
    }
}
