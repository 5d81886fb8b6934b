package dev.hookstudio.script.code;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FieldUses;
import java.util.List;

/** The functions of Python and JavaScript that test a text. */
final class TextTests {
    private TextTests() {}

    static void method(Value receiver, String name, CallSite site, ControlFlow flow) {
        var uses = new FieldUses(flow, site.facts(), site.span());
        Value first = site.argument(0);
        if (isOneOf(name, "startswith startsWith is_relative_to")) {
            List<Value> starts = first instanceof Value.Items list ? list.items : List.of(first);
            starts.forEach(start -> uses.startsWith(receiver.text(), start.text()));
        } else if (isOneOf(name, "endswith endsWith indexOf")) {
            List<Value> ends = first instanceof Value.Items list ? list.items : List.of(first);
            ends.forEach(end -> flow.valueUses().contains(receiver.text(), end.text(), site.facts(), site.span()));
        } else if (receiver instanceof Value.Regex regex) {
            search(name, first.text(), regex.source(), uses);
        } else if (first instanceof Value.Regex regex && name.equals("match")) {
            uses.matchesRegex(receiver.text(), regex.source());
        }
    }

    static void function(String name, CallSite site, ControlFlow flow) {
        var uses = new FieldUses(flow, site.facts(), site.span());
        String first = site.argument(0).text();
        String second = site.argument(1).text();
        if (name.startsWith("re.")) {
            search(name.substring("re.".length()), second, first, uses);
        } else if (isOneOf(name, "fnmatch.fnmatch fnmatch.fnmatchcase")) {
            uses.matchesGlob(first, second);
        }
    }

    private static void search(String method, String subject, String regex, FieldUses uses) {
        switch (method) {
            case "test", "exec", "search" -> uses.matchesRegex(subject, regex);
            case "match" -> uses.matchesStart(subject, regex);
            case "fullmatch" -> uses.matchesWhole(subject, regex);
            default -> {}
        }
    }
}
