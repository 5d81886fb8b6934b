package dev.hookstudio.match;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Words;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A handler's {@code if}: one permission rule.
 *
 * @param pattern {@code *} for a bare tool name
 */
public record IfRule(String tool, String pattern) {
    private static final Pattern SHAPE = Pattern.compile("([^\\s()]++)(?:\\((.*)\\))?", Pattern.DOTALL);

    public static Optional<IfRule> parse(String text) {
        Matcher shape = SHAPE.matcher(text.strip());
        if (!shape.matches()) {
            return Optional.empty();
        }
        String pattern = shape.group(2);
        return Optional.of(new IfRule(shape.group(1), pattern == null || pattern.isEmpty() ? "*" : pattern));
    }

    public static Match test(String text, HookEvent event, Places places) {
        return compile(text).apply(new ScannedCall(event, places));
    }

    /** Compiles an {@code if} once, for many calls. A malformed one never matches. */
    public static Function<ScannedCall, Match> compile(String text) {
        Function<ScannedCall, Match> rule = parse(text)
                .map(IfRule::tester)
                .orElse(call -> Match.of(
                        false, "\"if\" is not one rule of the form Tool or Tool(pattern), so it never matches"));
        return call -> call.event.tool().isEmpty()
                ? Match.of(false, "\"if\" is only checked on tool events, so this never runs on " + call.event.name())
                : rule.apply(call);
    }

    public boolean covers(String toolName) {
        return tool.equals(toolName) || (tool.equals("Task") && toolName.equals("Agent"));
    }

    private Function<ScannedCall, Match> tester() {
        Function<ScannedCall, Match> input = pattern.equals("*")
                ? call -> Match.of(true, "\"if\" covers every " + tool + " call")
                : switch (tool) {
                    case "Bash" -> command();
                    case "WebFetch", "Agent", "Task" ->
                        call -> Match.of(false, "In \"if\", a pattern on " + tool + " never matches");
                    default -> path();
                };
        return call -> covers(call.event.tool())
                ? input.apply(call)
                : Match.of(false, "\"if\" is about " + tool + ", not " + call.event.tool());
    }

    private Function<ScannedCall, Match> path() {
        PathPattern compiled = PathPattern.of(pattern, PathPattern.RuleKind.IF);
        return call -> call.event
                .toolPath()
                .map(path -> file(compiled, path, call.event, call.places))
                .orElseGet(() -> new Match(
                        Match.Answer.UNKNOWN, "The studio does not know how Claude Code tests a pattern for " + tool));
    }

    private Match file(PathPattern compiled, String path, HookEvent event, Places places) {
        try {
            Path file = places.project().resolve(event.cwd()).resolve(path).normalize();
            boolean hit = compiled.covers(
                    PathPattern.names(file),
                    switch (compiled.anchor()) {
                        case ROOT -> List.of();
                        case HOME -> PathPattern.names(places.home());
                        case SETTINGS, WORKING_FOLDER -> PathPattern.names(places.project());
                    },
                    false);
            return Match.of(hit, places.show(file) + (hit ? " matches " : " does not match ") + this);
        } catch (InvalidPathException e) {
            return new Match(Match.Answer.UNKNOWN, "The call's file_path is no path on this system");
        }
    }

    private Function<ScannedCall, Match> command() {
        CommandPattern matches = CommandPattern.of(pattern);
        Match miss = Match.of(false, "No part of the command matches " + this);
        return call -> {
            ScannedCall.ScannedLine line = call.line();
            for (String form : line.forms()) {
                if (matches.covers(form)) {
                    return Match.of(true, "`" + Words.brief(form, 60) + "` matches " + this);
                }
            }
            return line.dynamic() || (line.hasSubstitution() && matches.stem().contains(" "))
                    ? Match.of(
                            true,
                            "The command is too dynamic to judge against " + this + ", so Claude Code runs the handler")
                    : miss;
        };
    }

    @Override
    public String toString() {
        return tool + "(" + pattern + ")";
    }
}
