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
record StandardLibrary(
        Branches branches,
        ControlFlow flow,
        Operations operations,
        PrintsAndExits output,
        PythonLogging logging,
        boolean python) {
    /** A value that comes from code that was not read. */
    static final Value UNREAD = new Global("?");

    /** Modules whose other functions neither read stdin nor print. */
    private static final String SILENT_MODULES =
            "json re os os.path sys pathlib datetime time typing shlex shutil hashlib random collections fnmatch glob string math tempfile uuid functools itertools dataclasses enum platform __future__ fs fs/promises path url util crypto process child_process subprocess readline stream/consumers";

    /** Functions that leave an absolute path as it is. */
    private static final String SAME_PATH =
            "pathlib.Path pathlib.PurePosixPath os.path.normpath os.path.abspath os.path.realpath path.resolve path.normalize";

    Value module(String name, FactCollector facts, Span span) {
        if (isOneOf(name, SILENT_MODULES) || (python && name.equals("logging"))) {
            return new Global(name);
        }
        // A project file that was not read may have side effects when it is imported.
        if (name.startsWith(".") || (name.isEmpty() && !python)) {
            flow.streamUses().runsUnreadCode(facts, span);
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
        if (StandardInput.is(receiver)) {
            return name.equals("pipe") ? unread(site) : stdin().method(receiver, name, site);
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
            branches.rescue(() -> handler.call(Text.UNKNOWN));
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
            return branches.each(receiver, site.facts(), site.span(), body);
        }
        if (receiver instanceof Value.Callable
                || (receiver instanceof Table table && table.get("__name__").isPresent())) {
            return unread(site);
        }
        return new DataMethods(operations)
                .call(receiver, name, site)
                .orElseGet(() -> Value.derived(List.of(receiver, plain(site))));
    }

    private StandardInput stdin() {
        return new StandardInput(branches, flow, python);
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
            case "json.load", "json.loads", "JSON.parse", "stream/consumers.json" -> {
                return stdin().parsed(StandardInput.is(first) ? stdin().drain(site) : first, site);
            }
            case "stream/consumers.text", "stream/consumers.buffer" -> {
                return StandardInput.is(first) ? stdin().drain(site) : Text.UNKNOWN;
            }
            case "readline.createInterface" -> {
                Value input =
                        first instanceof Table options ? options.get("input").orElse(first) : first;
                return StandardInput.is(input) ? input : Text.UNKNOWN;
            }
            case "Object.entries", "Object.keys", "Object.values" -> {
                return first instanceof Table table
                        ? DataMethods.listed(table, name.substring("Object.".length()))
                        : plain(site);
            }
            case "util.promisify", "Response" -> {
                return first;
            }
            case "process.argv.slice" -> {
                return first instanceof Value.Constant from && from.value().asInt() == 2
                        ? new Global(name)
                        : Text.UNKNOWN;
            }
            case "shlex.split" -> {
                return new Value.SplitLine(first.text());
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
                return DataMethods.isEventInPieces(first) ? new Text(TextGaps.EVENT) : Text.UNKNOWN;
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
                return name.startsWith("logging.")
                        ? logging.call(name.substring("logging.".length()), site)
                                .orElseGet(() -> unread(site))
                        : otherGlobal(name, site);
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
        if (isOneOf(name, SAME_PATH) && site.arguments().size() == 1 && TextGaps.isPath(first.text())) {
            return new Text(first.text());
        }
        if (name.endsWith(".add_argument")
                && first.text().matches("\\w+")
                && !site.named().containsKey("nargs")) {
            flow.valueUses().uses(operations.argument(1).text(), site.facts(), site.span());
        }
        boolean stdin = number == 0
                || first.choices().stream().anyMatch(path -> StreamNames.descriptor(path.text()) == 0)
                || first.equals(new Global("process.stdin.fd"));
        if (name.equals("input") || (files && stdin)) {
            Value input = name.endsWith("readFileSync") ? stdin().drain(site) : stdin().read(site);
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
                .anyMatch(value -> StandardInput.is(value) || PrintsAndExits.descriptor(value) > 0);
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
                branches.rescue(() -> callback.call(Text.UNKNOWN, Text.UNKNOWN));
            }
        }
        return Value.derived(site.arguments());
    }

    private Value unread(CallSite site) {
        flow.streamUses().runsUnreadCode(site.facts(), site.span());
        site.arguments().stream()
                .filter(Table.class::isInstance)
                .forEach(table -> operations.put(table, Text.UNKNOWN, Text.UNKNOWN));
        plain(site);
        return UNREAD;
    }
}
