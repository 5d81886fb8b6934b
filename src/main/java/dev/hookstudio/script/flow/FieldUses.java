package dev.hookstudio.script.flow;

import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.text.Span;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Records how code tests a field of the event and passes it on, in any language. */
public record FieldUses(ControlFlow flow, FactCollector facts, Span span) {
    private static final Pattern GLOB_START = Pattern.compile("(?s)([^*?\\[$\0(@+!~]++)(.*)");
    private static final Pattern REGEX_START =
            Pattern.compile("(?s)\\^(?:\\\\s\\*)?(?:\\((?:\\?:)?)?((?:[\\w /-]|\\\\[./ -])++)(.*)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    public void startsWith(String subject, String start) {
        begins(subject, start, true);
    }

    /** The glob must match the whole subject. */
    public void matchesGlob(String subject, String glob) {
        Matcher parts = GLOB_START.matcher(glob);
        if (parts.matches()) {
            begins(subject, unescaped(parts.group(1)), parts.group(2).contains("*"));
        }
    }

    /** The regex is searched for, so it tests the beginning only if it starts with a caret. */
    public void matchesRegex(String subject, String regex) {
        Matcher parts = REGEX_START.matcher(regex);
        if (parts.matches()) {
            String rest = parts.group(2);
            begins(subject, unescaped(parts.group(1)), !rest.endsWith("$") || rest.contains(".*"));
        }
    }

    public void splits(String text) {
        TextGaps.field(text).ifPresent(path -> flow.note(facts, span, at -> new ScriptFact.SplitsField(path, at)));
    }

    /** A command line that Python or JavaScript hands to a shell. */
    public void passesToShell(String line) {
        if (!line.contains("\"") && !line.contains("'")) {
            Stream.of(line.split(" ", -1)).skip(1).forEach(this::splits);
        }
    }

    private void begins(String subject, String start, boolean anyRest) {
        if (!start.isEmpty() && !start.contains(PartialText.GAP)) {
            TextGaps.field(subject)
                    .ifPresent(
                            path -> flow.note(facts, span, at -> new ScriptFact.TestsStart(path, start, anyRest, at)));
        }
    }

    private static String unescaped(String text) {
        return ESCAPE.matcher(text).replaceAll("$1");
    }
}
