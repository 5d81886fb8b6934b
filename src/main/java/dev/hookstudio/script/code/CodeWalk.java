package dev.hookstudio.script.code;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.script.code.Value.Table;
import dev.hookstudio.script.code.Value.Text;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.ScriptInvocation;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Follows one process of Python or JavaScript through its calls and branches, without running it. */
public final class CodeWalk {
    /** Replaces a shell expansion of unknown value in inline code, so that the code still parses. */
    public static final String UNKNOWN_CODE = "__unknown__";

    public record Module(Code code, FactCollector facts) {}

    private final HandlerWalk walk;
    private final ControlFlow flow;
    private final Variables variables = new Variables();
    private final Operations operations;
    private final PrintsAndExits output;
    private final StandardLibrary library;
    private final IdentityHashMap<Code, Table> modules = new IdentityHashMap<>();
    private final Set<Code> calling = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Branches branches;

    public CodeWalk(HandlerWalk walk, ScriptLanguage language, ScriptInvocation launch) {
        this.walk = walk;
        this.flow = walk.flow();
        this.operations = new Operations(flow, variables, launch);
        this.branches = new Branches(flow, variables);
        this.output = new PrintsAndExits(flow, operations, language == ScriptLanguage.PYTHON);
        this.library = new StandardLibrary(
                branches, flow, operations, output, new PythonLogging(flow), language == ScriptLanguage.PYTHON);
    }

    public void run(Module main) {
        load(main, "__main__");
    }

    private Value load(Module module, String name) {
        Table scope = modules.get(module.code());
        if (scope == null) {
            scope = new Table(module.facts(), module.code().span(), flow.reach(), null);
            modules.put(module.code(), scope);
            Table self = new Table(scope.facts, scope.span, scope.reach, null);
            variables.set(self, "exports", scope);
            variables.set(scope, "module", self);
            variables.set(scope, "exports", scope);
            variables.set(scope, "__name__", new Text(name));
            Table require = new Table(scope.facts, scope.span, scope.reach, null);
            variables.set(require, "main", self);
            variables.set(scope, "require", name.equals("__main__") ? require : Text.UNKNOWN);
            scope.open = true;
            value(module.code(), scope);
        }
        return scope.get("module")
                .flatMap(self -> self instanceof Table table ? table.get("exports") : Optional.<Value>empty())
                .orElse(scope);
    }

    private Value value(Code code, Table scope) {
        return flow.live()
                ? walk.step(scope.facts, code.span(), Text.UNKNOWN, () -> expression(code, scope))
                : Text.UNKNOWN;
    }

    private List<Value> values(List<Code> codes, Table scope) {
        List<Value> values = new ArrayList<>();
        for (Code code : codes) {
            values.add(value(code, scope));
        }
        return values;
    }

    private Value expression(Code code, Table scope) {
        FactCollector facts = scope.facts;
        if (code instanceof Code.Literal literal) {
            flow.approvals().keeps(literal.value().asText());
            return literal.value().isTextual()
                    ? new Text(literal.value().asText())
                    : new Value.Constant(literal.value(), facts, code.span(), flow.snapshot());
        } else if (code instanceof Code.Name name) {
            return Variables.owner(scope, name.name())
                    .flatMap(owner -> owner.get(name.name()))
                    .orElse(new Value.Global(name.name()));
        } else if (code instanceof Code.Member member) {
            return member(value(member.of(), scope), member.key(), scope);
        } else if (code instanceof Code.Call call) {
            return call(call, scope);
        } else if (code instanceof Code.Joined joined) {
            return Operations.joined(values(joined.parts(), scope));
        } else if (code instanceof Code.Mapping mapping) {
            Table table = new Table(facts, code.span(), flow.reach(), null);
            mapping.entries()
                    .forEach(entry -> operations.put(table, value(entry.key(), scope), value(entry.value(), scope)));
            return table;
        } else if (code instanceof Code.Sequence listing) {
            return new Value.Items(values(listing.items(), scope));
        } else if (code instanceof Code.Lambda lambda) {
            return (Value.Callable) (arguments, named) -> enter(lambda, scope, arguments, named);
        } else if (code instanceof Code.Binary binary) {
            return binary(binary, scope);
        } else if (code instanceof Code.Not not) {
            return new Value.Truth(Operations.truth(value(not.operand(), scope)).negated());
        } else if (code instanceof Code.Import from) {
            return walk.module(facts, code.span())
                    .map(module -> load(module, from.module()))
                    .orElseGet(() -> library.module(from.module(), facts, code.span()));
        } else if (code instanceof Code.Other other) {
            return Value.derived(values(other.operands(), scope));
        }
        return statement(code, scope);
    }

    private Value member(Value owner, Code key, Table scope) {
        return operations.member(owner, value(key, scope), scope.facts, key.span());
    }

    private Value statement(Code code, Table scope) {
        if (code instanceof Code.Block block) {
            List<Value> values = values(block.statements(), scope);
            return values.isEmpty() ? Value.Global.NONE : values.get(values.size() - 1);
        } else if (code instanceof Code.Assign assign) {
            Value value = value(assign.value(), scope);
            assign(assign.target(), value, assign.declares(), scope);
            return value;
        } else if (code instanceof Code.If choice) {
            return branches.fork(
                    Operations.truth(value(choice.test(), scope)),
                    () -> value(choice.then(), scope),
                    () -> value(choice.otherwise(), scope));
        } else if (code instanceof Code.Loop loop) {
            return branches.each(value(loop.over(), scope), scope.facts, code.span(), item -> {
                assign(loop.target(), item, true, scope);
                return value(loop.body(), scope);
            });
        } else if (code instanceof Code.Try attempt) {
            if (!attempt.rescue().equals(Code.NOTHING)) {
                branches.rescue(() -> value(attempt.rescue(), scope));
            }
            value(attempt.body(), scope);
        } else if (code instanceof Code.Return exit) {
            branches.leave(value(exit.value(), scope));
        } else if (code instanceof Code.Jump jump) {
            value(jump.value(), scope);
            flow.abandon();
        }
        return Value.Global.NONE;
    }

    private Value binary(Code.Binary code, Table scope) {
        return switch (code.operator()) {
            case EQUALS -> {
                Value left = value(code.left(), scope);
                yield new Value.Truth(operations.equal(left, value(code.right(), scope), scope.facts, code.span()));
            }
            case IN -> {
                Value part = value(code.left(), scope);
                yield new Value.Truth(operations.contains(value(code.right(), scope), part, scope.facts, code.span()));
            }
            case AND -> {
                Condition left = Operations.truth(value(code.left(), scope));
                List<Value> right = new ArrayList<>(List.of(Value.Global.NONE));
                branches.fork(left, () -> right.set(0, value(code.right(), scope)), () -> Value.Global.NONE);
                yield right.get(0) instanceof Value.EventField
                        ? right.get(0)
                        : new Value.Truth(left.and(Operations.truth(right.get(0))));
            }
            case OR -> operations.asAlternatives(code.span(), () -> alternative(code, scope));
        };
    }

    private Value alternative(Code.Binary code, Table scope) {
        Value left = value(code.left(), scope);
        Condition holds = Operations.truth(left);
        List<Value> right = new ArrayList<>(List.of(left));
        branches.fork(holds.negated(), () -> right.set(0, value(code.right(), scope)), () -> Value.Global.NONE);
        if (left instanceof Value.Truth) {
            return new Value.Truth(holds.or(Operations.truth(right.get(0))));
        }
        return holds.is(false)
                ? right.get(0)
                : TextGaps.isMissingArgument(left.text()) && Value.isBlank(right.get(0))
                        ? left
                        : Value.either(left, right.get(0));
    }

    private void assign(Code target, Value value, boolean declares, Table scope) {
        if (target instanceof Code.Name name) {
            variables.set(declares ? scope : Variables.owner(scope, name.name()).orElse(scope), name.name(), value);
        } else if (target instanceof Code.Assign defaulted) {
            Value given = value.equals(Value.Global.NONE) ? value(defaulted.value(), scope) : value;
            assign(defaulted.target(), given, declares, scope);
        } else if (target instanceof Code.Mapping pattern) {
            for (Code.Pair entry : pattern.entries()) {
                assign(entry.value(), member(value, entry.key(), scope), declares, scope);
            }
        } else if (target instanceof Code.Sequence pattern) {
            for (int i = 0; i < pattern.items().size(); i++) {
                assign(pattern.items().get(i), operations.item(value, i), declares, scope);
            }
        } else if (target instanceof Code.Member member) {
            Value owner = value(member.of(), scope);
            Value key = value(member.key(), scope);
            if (owner.equals(new Value.Global("process")) && key.text().equals("exitCode")) {
                output.mayExit(value, scope.facts, target.span());
            } else {
                operations.put(owner, key, value);
            }
        }
    }

    private Value call(Code.Call call, Table scope) {
        Value receiver = call.callee() instanceof Code.Member member ? value(member.of(), scope) : Value.Global.NONE;
        Value callee = value(call.callee() instanceof Code.Member member ? member.key() : call.callee(), scope);
        Map<String, Value> named = new HashMap<>();
        // In get("a", get("b")) the two are alternatives.
        return operations.asAlternatives(callee.text().equals("get") ? call.span() : null, () -> {
            List<Value> arguments = values(call.arguments(), scope);
            call.named().forEach((name, code) -> named.put(name, value(code, scope)));
            Span first = (call.arguments().isEmpty() ? call : call.arguments().get(0)).span();
            var site = new CallSite(arguments, named, scope.facts, call.span(), first);
            return call.callee() instanceof Code.Member
                    ? library.method(receiver, callee.text(), site)
                    : library.call(callee, site);
        });
    }

    private Value enter(Code.Lambda function, Table outer, List<Value> arguments, Map<String, Value> named) {
        if (!calling.add(function)) {
            return Value.derived(arguments);
        }
        Table scope = new Table(outer.facts, function.span(), flow.reach(), outer);
        for (int i = 0; i < function.parameters().size(); i++) {
            Code parameter = function.parameters().get(i);
            Code target = parameter instanceof Code.Assign defaulted ? defaulted.target() : parameter;
            String name = target instanceof Code.Name plain ? plain.name() : "";
            Value given = i < arguments.size() ? arguments.get(i) : named.getOrDefault(name, Value.Global.NONE);
            assign(parameter, given, true, scope);
        }
        Value result = branches.call(() -> value(function.body(), scope));
        calling.remove(function);
        return result;
    }
}
