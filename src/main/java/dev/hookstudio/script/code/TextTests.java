package dev.hookstudio.script.code;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FieldUses;
import java.util.List;

/** The functions of Python and JavaScript that test how a text begins. */
final class TextTests {
    private TextTests() {}

    static void method(Value receiver, String name, StandardLibrary.CallSite site, ControlFlow flow) {
        var uses = new FieldUses(flow, site.facts(), site.span());
        Value first = site.argument(0);
        if (isOneOf(name, "startswith startsWith")) {
            List<Value> starts = first instanceof Value.Items list ? list.items : List.of(first);
            starts.forEach(start -> uses.startsWith(receiver.text(), start.text()));
        } else if (receiver instanceof Value.Regex regex && isOneOf(name, "test exec search match")) {
            uses.matchesRegex(first.text(), name.equals("match") ? anchored(regex.source()) : regex.source());
        } else if (first instanceof Value.Regex regex && name.equals("match")) {
            uses.matchesRegex(receiver.text(), regex.source());
        }
    }

    static void function(String name, StandardLibrary.CallSite site, ControlFlow flow) {
        var uses = new FieldUses(flow, site.facts(), site.span());
        String first = site.argument(0).text();
        String second = site.argument(1).text();
        switch (name) {
            case "re.search" -> uses.matchesRegex(second, first);
            case "re.match" -> uses.matchesRegex(second, anchored(first));
            case "fnmatch.fnmatch", "fnmatch.fnmatchcase" -> uses.matchesGlob(first, second);
            default -> {}
        }
    }

    /** Python's match tests the beginning only. */
    private static String anchored(String regex) {
        return regex.startsWith("^") ? regex : "^" + regex;
    }
}
