package dev.hookstudio.script.code;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.code.Value.Global;
import dev.hookstudio.script.code.Value.Table;
import dev.hookstudio.script.code.Value.Text;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.StreamNames;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What the standard functions of Python and JavaScript read, print and start. Any other may do anything. */
record StandardLibrary(CodeWalk walk, ControlFlow flow, Operations operations, PrintsAndExits output, boolean python) {
    /** A value that comes from code that was not read. */
    static final Value UNREAD = new Global("?");

    /** Modules whose other functions neither read stdin nor print. */
    private static final String SILENT_MODULES =
            "json re os os.path sys pathlib datetime time typing shlex shutil hashlib random collections fnmatch glob string math tempfile uuid functools itertools dataclasses enum platform __future__ fs fs/promises path url util crypto process child_process subprocess readline";

    private static final String SAME_TEXT = "strip rstrip lstrip trim trimEnd toString decode encode copy";

    /** A call, with the span of its first argument. */
    record CallSite(List<Value> arguments, Map<String, Value> named, FactCollector facts, Span span, Span first) {
        Value argument(int index) {
            return index < arguments.size() ? arguments.get(index) : Global.NONE;
        }
    }

    static boolean isStdin(Value value) {
        return value instanceof Global global
                && isOneOf(
                        global.name(),
                        "sys.stdin sys.stdin.buffer process.stdin Bun.stdin Deno.stdin Deno.stdin.readable");
    }

    Value module(String name, FactCollector facts, Span span) {
        if (isOneOf(name, SILENT_MODULES)) {
            return new Global(name);
        }
        // A project file that was not read may have side effects when it is imported.
        if (name.startsWith(".") || (name.isEmpty() && !python)) {
            flow.runsUnreadCode(facts, span);
        }
        return UNREAD;
    }

    Value call(Value callee, CallSite site) {
        if (callee instanceof Value.Callable function) {
            return function.call(site.arguments(), site.named());
        }
        return callee instanceof Global global ? global(global.name(), site) : unread(site);
    }

    Value method(Value receiver, String name, CallSite site) {
        Value first = site.argument(0);
        if (isStdin(receiver)) {
            return stdin(receiver, name, site);
        }
        if (name.contains(PartialText.GAP)) {
            return unread(site);
        }
        if (receiver instanceof Table table && table.get(name).isPresent()) {
            return call(table.get(name).get(), site);
        }
        if (name.equals("then") && first instanceof Value.Callable next) {
            return next.call(receiver);
        }
        if (name.equals("catch") && first instanceof Value.Callable handler) {
            walk.rescue(() -> handler.call(Text.UNKNOWN));
            return receiver;
        }
        if (receiver instanceof Global global && !receiver.equals(Global.NONE)) {
            return global(global.name() + "." + name, site);
        }
        flow.valueUses().uses(receiver.text(), site.facts(), site.span());
        TextTests.method(receiver, name, site, flow);
        if (name.equals("get")) {
            Value member = operations.member(receiver, first, site.facts(), site.first());
            return Value.isBlank(site.argument(1)) ? member : Value.either(member, site.argument(1));
        }
        if (isOneOf(name, "includes has")) {
            return new Value.Truth(operations.contains(receiver, first, site.facts(), site.span()));
        }
        if (isOneOf(name, "some every forEach map filter find") && first instanceof Value.Callable each) {
            UnaryOperator<Value> body = item -> each.call(item, Text.UNKNOWN);
            return walk.each(receiver, site.facts(), site.span(), body);
        }
        return data(receiver, name, site);
    }

    private Value data(Value receiver, String name, CallSite site) {
        if (isOneOf(name, SAME_TEXT)) {
            return receiver;
        }
        if (receiver instanceof Value.Items list && name.equals("join")) {
            return isEventInPieces(list) ? list.items.get(0) : Value.derived(list.items);
        }
        for (Value one : receiver.choices()) {
            if (one instanceof Value.Items list) {
                list.open = true;
                site.arguments().stream().limit(list.items.size() < 100 ? 1 : 0).forEach(list.items::add);
            } else if (one instanceof Table table && table.get("__name__").isPresent()) {
                return unread(site);
            } else if (one instanceof Table
                    || (one instanceof Value.EventField && isOneOf(name, "update setdefault"))) {
                boolean knownKey = name.equals("setdefault") && one instanceof Value.EventField;
                operations.put(one, knownKey ? site.argument(0) : Text.UNKNOWN, Text.UNKNOWN);
            }
        }
        return Value.derived(List.of(receiver, plain(site)));
    }

    private static boolean isEventInPieces(Value value) {
        return value instanceof Value.Items list
                && list.items.size() == 1
                && list.items.get(0).text().equals(TextGaps.EVENT);
    }

    private Value stdin(Value stream, String name, CallSite site) {
        if (isOneOf(name, "isatty setEncoding resume reconfigure fileno pause")) {
            return name.equals("isatty") ? new Value.Truth(Condition.of(false)) : stream;
        }
        Value input = python && site.arguments().isEmpty() ? drainStdin(site) : readStdin(site);
        if (site.argument(1) instanceof Value.Callable listener) {
            if (site.argument(0).text().equals("error")) {
                walk.rescue(() -> listener.call(Text.UNKNOWN));
            } else {
                listener.call(input);
            }
            return stream;
        }
        if (name.equals("pipe")) {
            return unread(site);
        }
        return name.equals("json")
                ? parsed(input, site)
                : name.equals("stream") ? stream : name.equals("readlines") ? Value.derived(List.of(input)) : input;
    }

    private Value global(String name, CallSite site) {
        Value first = site.argument(0);
        switch (name) {
            case "print" ->
                output.print(
                        PrintsAndExits.descriptor(site.named().getOrDefault("file", new Global("sys.stdout"))),
                        site.arguments(),
                        site);
            case "console.log", "console.info", "sys.stdout.write", "process.stdout.write" ->
                output.print(1, name.startsWith("console") ? site.arguments() : List.of(first), site);
            case "console.error", "console.warn", "sys.stderr.write", "process.stderr.write" ->
                output.print(2, name.startsWith("console") ? site.arguments() : List.of(first), site);
            case "json.dump" ->
                output.print(PrintsAndExits.descriptor(site.argument(1)), List.of(new Value.Encoded(first)), site);
            case "sys.exit", "exit", "quit", "os._exit", "SystemExit", "process.exit", "Deno.exit" ->
                output.exit(first, site);
            case "json.dumps", "JSON.stringify" -> {
                return new Value.Encoded(first);
            }
            case "json.load", "json.loads", "JSON.parse" -> {
                return parsed(isStdin(first) ? drainStdin(site) : first, site);
            }
            case "str",
                    "String",
                    "Set",
                    "set",
                    "frozenset",
                    "tuple",
                    "Object.freeze",
                    "Promise.resolve",
                    "Buffer.from" -> {
                boolean changes = first instanceof Value.Constant || first instanceof Table;
                return changes || site.arguments().isEmpty() ? Text.UNKNOWN : first;
            }
            case "RegExp", "re.compile" -> {
                flow.valueUses().uses(first.text(), site.facts(), site.span());
                return first.text().contains(PartialText.GAP)
                        ? Value.derived(site.arguments())
                        : new Value.Regex(first.text());
            }
            case "Buffer.concat" -> {
                return isEventInPieces(first) ? new Text(TextGaps.EVENT) : Text.UNKNOWN;
            }
            case "Promise" -> {
                List<Value> results = new ArrayList<>();
                Value.Callable resolve = (arguments, named) -> {
                    arguments.stream()
                            .filter(value -> flow.reach() != Reachability.ON_ERROR)
                            .findFirst()
                            .ifPresent(results::add);
                    return Global.NONE;
                };
                List<Value> callbacks = List.of(resolve, new Global("reject"));
                call(first, new CallSite(callbacks, Map.of(), site.facts(), site.span(), site.span()));
                return results.stream().reduce(Value::either).orElse(Text.UNKNOWN);
            }
            default -> {
                return otherGlobal(name, site);
            }
        }
        if (name.endsWith(".write") && site.argument(1) instanceof Value.Callable done) {
            done.call();
        }
        return Global.NONE;
    }

    /** Functions that open files or start programs, and all unknown ones. */
    private Value otherGlobal(String name, CallSite site) {
        Value first = site.argument(0);
        int number =
                first instanceof Value.Constant constant && constant.value().isInt()
                        ? constant.value().asInt()
                        : -1;
        boolean files = name.startsWith("fs") || isOneOf(name, "open os.open os.read os.write os.fdopen");
        if (files && first.text().equals("/dev/tty")) {
            flow.note(site.facts(), site.first(), at -> new ScriptFact.OpensTerminal(flow.reach(), at));
        }
        if (files
                ? !name.matches(".*(exists|stat|access).*")
                : isOneOf(name, "pathlib.Path io.open Bun.file Deno.readTextFile Deno.readTextFileSync")) {
            first.choices()
                    .forEach(path -> flow.streamUses().opens(path.text(), flow.streams(), site.facts(), site.first()));
        }
        TextTests.function(name, site, flow);
        boolean stdin = number == 0
                || first.choices().stream().anyMatch(path -> StreamNames.descriptor(path.text()) == 0)
                || first.equals(new Global("process.stdin.fd"));
        if (name.equals("input") || (files && stdin)) {
            Value input = name.endsWith("readFileSync") ? drainStdin(site) : readStdin(site);
            return name.endsWith("open")
                    ? new Global("sys.stdin")
                    : name.endsWith("readFileSync") || name.equals("input") ? input : unread(site);
        }
        if (ChildProcesses.areStartedBy(name)) {
            ChildProcesses.note(name, site, flow);
            unread(site);
            return Text.UNKNOWN;
        }
        boolean streams = Stream.concat(site.arguments().stream(), site.named().values().stream())
                .anyMatch(value -> isStdin(value) || PrintsAndExits.descriptor(value) > 0);
        if (streams
                || (files && number > 0)
                || name.startsWith("?")
                || name.startsWith("readline")
                || name.startsWith("os.exec")
                || name.contains(".std")
                || name.startsWith("console.")
                || isOneOf(name, "eval exec " + CodeWalk.UNKNOWN_CODE)) {
            return unread(site);
        }
        if (name.equals("Object.assign")) {
            operations.put(first, Text.UNKNOWN, Text.UNKNOWN);
        }
        Value result = plain(site);
        return name.contains("exists") || isOneOf(name, "isinstance shutil.which os.path.isfile os.path.isdir")
                ? new Value.Truth(Condition.PRESENCE)
                : result;
    }

    /** A function without side effects. Callbacks that it is given may run later, or never. */
    private Value plain(CallSite site) {
        for (Value argument : site.arguments()) {
            flow.valueUses().uses(argument.text(), site.facts(), site.span());
            if (argument instanceof Value.Callable callback) {
                walk.rescue(() -> callback.call(Text.UNKNOWN, Text.UNKNOWN));
            }
        }
        return Value.derived(site.arguments());
    }

    private Value unread(CallSite site) {
        flow.runsUnreadCode(site.facts(), site.span());
        site.arguments().stream()
                .filter(Table.class::isInstance)
                .forEach(table -> operations.put(table, Text.UNKNOWN, Text.UNKNOWN));
        plain(site);
        return UNREAD;
    }

    private Value drainStdin(CallSite site) {
        return new Text(flow.streamUses().drain(site.facts(), site.span()));
    }

    private Value readStdin(CallSite site) {
        return new Text(flow.read(site.facts(), site.span()));
    }

    private Value parsed(Value text, CallSite site) {
        flow.valueUses().uses(text.text(), site.facts(), site.span());
        return text.text().equals(TextGaps.EVENT) ? new Value.EventField("") : Value.derived(List.of(text));
    }
}
