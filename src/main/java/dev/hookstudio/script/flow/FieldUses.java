package dev.hookstudio.script.flow;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.text.Span;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Records how code tests a field of the event and passes it on, in any language. */
public record FieldUses(ControlFlow flow, FactCollector facts, Span span) {
    private static final Pattern GLOB_START = Pattern.compile("^[^*?\\[$\0(@+!~]*+");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"|'[^']*+'");

    public void startsWith(String subject, String start) {
        begins(subject, start);
        flow.approvals().tested(subject, true, facts, span);
    }

    /** The glob must match the whole subject. */
    public void matchesGlob(String subject, String glob) {
        GLOB_START
                .matcher(glob)
                .results()
                .forEach(start -> begins(subject, start.group().replace("\\", "")));
        flow.approvals().tested(subject, glob.contains("*"), facts, span);
    }

    /** The regex is searched for, so it tests the beginning only if it starts with a caret. */
    public void matchesRegex(String subject, String regex) {
        List<String> branches = PatternStarts.branches(regex);
        branches.stream().flatMap(PatternStarts::of).forEach(start -> begins(subject, start));
        if (!regex.contains(PartialText.GAP)) {
            flow.approvals().tested(subject, branches.stream().anyMatch(FieldUses::takesAnyRest), facts, span);
        }
    }

    public void matchesStart(String subject, String regex) {
        matchesRegex(subject, anchored(regex, ""));
    }

    public void matchesWhole(String subject, String regex) {
        matchesRegex(subject, anchored(regex, "$"));
    }

    private static String anchored(String regex, String end) {
        return PatternStarts.branches(regex).stream()
                .map(branch -> (branch.startsWith("^") ? "" : "^") + branch + end)
                .collect(joining("|"));
    }

    private static boolean takesAnyRest(String regex) {
        return !regex.startsWith("^")
                || !regex.matches("(?s).*(\\$|\\\\[Zz])")
                || regex.matches("(?s).*(?<!\\\\)\\.[*+].*");
    }

    public void splits(String text) {
        TextGaps.field(text).ifPresent(path -> flow.note(facts, span, at -> new ScriptFact.SplitsField(path, at)));
    }

    /** A command line that is put together as text, and then split into words. */
    public void passesToShell(String line) {
        if (!line.startsWith("echo ")) {
            Stream.of(QUOTED.matcher(line).replaceAll("_").split("[ ;|&]", -1))
                    .skip(1)
                    .forEach(this::splits);
        }
    }

    private void begins(String subject, String start) {
        if (!start.isEmpty() && !start.contains(PartialText.GAP)) {
            TextGaps.field(TextGaps.headOf(subject).orElse(subject))
                    .ifPresent(path -> flow.note(facts, span, at -> new ScriptFact.TestsStart(path, start, at)));
        }
    }
}
