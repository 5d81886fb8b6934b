package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.ScriptFact.ReadsField;
import dev.hookstudio.script.ScriptFact.StartsScript;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

@Check.Info(
        id = "unknown-input-field",
        severity = Severity.WARNING,
        fixesInPlace = true,
        title = "The event has no such field",
        explanation = """
        Input fields are snake_case and differ by event. Reading one that is absent gives nothing, so a guard that \
        tests it never fires.""")
public final class UnknownInputField implements Check {
    /** Common wrong field names, with the right ones. */
    private static final Map<String, String> MEANT = Map.ofEntries(
            Map.entry("tool", "tool_name"),
            Map.entry("input", "tool_input"),
            Map.entry("parameters", "tool_input"),
            Map.entry("params", "tool_input"),
            Map.entry("arguments", "tool_input"),
            Map.entry("tool_args", "tool_input"),
            Map.entry("tool_result", "tool_response"),
            Map.entry("tool_output", "tool_response"),
            Map.entry("user_prompt", "prompt"),
            Map.entry("user_message", "prompt"),
            Map.entry("agent_name", "agent_type"),
            Map.entry("teammate", "teammate_name"),
            Map.entry("event", "hook_event_name"),
            Map.entry("event_name", "hook_event_name"),
            Map.entry("event_type", "hook_event_name"),
            Map.entry("command", "tool_input.command"),
            Map.entry("file_path", "tool_input.file_path"));

    private static final Map<String, String> MEANT_OF_TOOL =
            Map.of("path", "file_path", "file", "file_path", "filename", "file_path", "cmd", "command");

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        List<EventSpec> events = context.eventsOf(hook, script);
        Set<String> known = new LinkedHashSet<>(Catalogue.commonFields());
        events.forEach(spec -> known.addAll(Catalogue.ownFields(spec)));
        List<ReadsField> reads = script.all(ReadsField.class);
        Set<String> paths = hook.facts().all(ReadsField.class).stream()
                .map(ReadsField::path)
                .collect(Collectors.toSet());
        for (ReadsField read : reads) {
            String[] names = read.path().split("\\.", -1);
            var located = new LocatedFact<>(script, read);
            // Trying several spellings is fine if one of them exists on some event.
            boolean isAlternative = reads.stream()
                    .anyMatch(other -> other.choice().equals(read.choice())
                            && !other.path().equals(read.path())
                            && (known.contains(other.path().split("\\.", 2)[0]) || isOfSomeEvent(other.path())));
            if (names.length == 1 && !known.contains(read.path()) && !isAlternative) {
                Optional<String> meant = Optional.ofNullable(MEANT.get(read.path()))
                        .or(() -> Words.nearest(read.path(), known))
                        .or(() -> Words.nearest(read.path(), MEANT.keySet()).map(MEANT::get))
                        .filter(name -> known.contains(name.split("\\.", 2)[0]));
                if (meant.filter(paths::contains).isEmpty()) {
                    // The same words for each event that shares the script, so that the line is reported once.
                    String cause = events.size() == 1
                            ? hook.spec().name() + " has no field "
                            : "none of this script's events has a field ";
                    report(hook, located, read.path(), cause + read.path(), meant, context);
                }
            } else if (names.length == 2 && names[0].equals("tool_input")) {
                toolField(hook, located, names[1], paths, context);
            } else if (read.path().matches("tool_response\\.(exit_code|exitCode)")
                    && tools(hook).equals(List.of("Bash"))) {
                report(
                        hook,
                        located,
                        names[1],
                        "the result of Bash has no exit code. A command that fails fires PostToolUseFailure",
                        Optional.empty(),
                        context);
            }
        }
    }

    /** A file that handlers load may also serve events that this project does not use. */
    private static boolean isLibrary(Hook hook, ScriptFacts script) {
        return script.file() != null
                && hook.facts().all(StartsScript.class).stream()
                        .noneMatch(started -> script.file().equals(started.file()));
    }

    private static boolean isOfSomeEvent(String field) {
        return Catalogue.events().stream()
                .anyMatch(spec -> Catalogue.ownFields(spec).contains(field));
    }

    /** The built-in tools that a handler runs for; empty if they cannot be listed. */
    private static List<String> tools(Hook hook) {
        HookMatcher matcher = hook.matcher();
        return hook.spec().isAboutTool()
                        && matcher.kind() == HookMatcher.Notation.LIST
                        && matcher.names().stream().noneMatch(name -> name.startsWith("mcp__"))
                ? matcher.names()
                : List.of();
    }

    private static void toolField(
            Hook hook, LocatedFact<ReadsField> read, String field, Set<String> alsoRead, CheckContext context) {
        Set<String> known = new LinkedHashSet<>();
        tools(hook)
                .forEach(tool -> Catalogue.sample(hook.spec(), tool, Path.of(""))
                        .toolInput()
                        .fieldNames()
                        .forEachRemaining(known::add));
        if (!known.contains(field)) {
            Words.nearest(field, known)
                    .or(() -> Optional.ofNullable(MEANT_OF_TOOL.get(field)))
                    .filter(meant -> known.contains(meant) && !alsoRead.contains("tool_input." + meant))
                    .ifPresent(meant -> report(
                            hook,
                            read,
                            field,
                            "the input of " + String.join(" and ", tools(hook)) + " has no field " + field,
                            Optional.of(meant),
                            context));
        }
    }

    private static void report(
            Hook hook,
            LocatedFact<ReadsField> read,
            String field,
            String cause,
            Optional<String> meant,
            CheckContext context) {
        // An unknown field that resembles no real one is usually an optional value for a log.
        boolean harmless = meant.isEmpty()
                && !MEANT.containsKey(field)
                && (!hook.refuses() || (isOfSomeEvent(field) && isLibrary(hook, read.script())))
                && !read.fact().path().contains(".");
        PendingFinding finding = context.report(
                harmless ? Severity.HINT : Severity.WARNING,
                hook.at(read),
                "This always reads nothing: " + cause + "." + Messages.didYouMean(meant));
        Span span = read.fact().span();
        // In a JavaScript pattern the name is also a variable's, which would have to be renamed everywhere.
        boolean member = read.written().equals(field)
                ? span.start() > 0 && ".\"'".indexOf(read.script().text().charAt(span.start() - 1)) >= 0
                : read.written().matches("[\"']" + Pattern.quote(field) + "[\"']");
        meant.filter(name -> member
                        && (!name.contains(".")
                                || (read.isInShell() && read.written().equals(field))))
                .ifPresent(name -> hook.offerFix(
                        finding,
                        read.script(),
                        TextEdit.replace(span, read.written().replace(field, name)),
                        "Read " + name,
                        hook.refuses() ? "The handler sees the real value, and may now block." : "",
                        // A name that is merely close may be meant for something else.
                        field.replace("_", "").equalsIgnoreCase(name.replace("_", ""))));
    }
}
