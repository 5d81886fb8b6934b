package dev.hookstudio.script.code;

import static dev.hookstudio.text.Words.isOneOf;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FieldUses;
import dev.hookstudio.script.flow.PartialText;
import java.util.List;
import java.util.stream.Stream;

/** The functions of Python and JavaScript that start a program. */
final class ChildProcesses {
    private static final String STARTERS =
            "subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen subprocess.getoutput subprocess.getstatusoutput os.system os.popen child_process.exec child_process.execSync child_process.spawn child_process.spawnSync child_process.execFile child_process.execFileSync Bun.spawn Bun.spawnSync";
    private static final String THROUGH_SHELL =
            "subprocess.getoutput subprocess.getstatusoutput os.system os.popen child_process.exec child_process.execSync";

    private ChildProcesses() {}

    static boolean areStartedBy(String function) {
        return isOneOf(function, STARTERS);
    }

    static void note(String function, CallSite site, ControlFlow flow) {
        Value first = site.argument(0);
        List<Value> words = Stream.concat(
                        first instanceof Value.Items list
                                ? list.items.stream()
                                : Stream.of(first.text().split(" ", -1)).map(Value.Text::new),
                        site.argument(1) instanceof Value.Items list ? list.items.stream() : Stream.empty())
                .toList();
        flow.valueUses()
                .runs(
                        words.stream()
                                .map(word -> new PartialText(word.text(), site.first()))
                                .toList(),
                        site.facts(),
                        site.span());
        site.arguments().forEach(argument -> flow.valueUses().uses(argument.text(), site.facts(), site.span()));
        words.forEach(word -> flow.valueUses().uses(word.text().replaceAll("[\"']", ""), site.facts(), site.span()));
        var uses = new FieldUses(flow, site.facts(), site.first());
        if (first instanceof Value.SplitLine split) {
            uses.passesToShell(split.line());
        } else if (isOneOf(function, THROUGH_SHELL) || asksForShell(site)) {
            // Node joins a list of words into one line. Python runs only the first.
            Stream<Value> line = function.startsWith("child_process") ? words.stream() : Stream.of(first);
            uses.passesToShell(line.map(Value::text).collect(joining(" ")));
        }
    }

    private static boolean asksForShell(CallSite site) {
        return Stream.concat(
                        Stream.ofNullable(site.named().get("shell")),
                        site.arguments().stream()
                                .flatMap(value -> value instanceof Value.Table options
                                        ? options.get("shell").stream()
                                        : Stream.empty()))
                .anyMatch(shell -> Operations.truth(shell).is(true));
    }
}
