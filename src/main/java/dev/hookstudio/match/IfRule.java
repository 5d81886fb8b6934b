package dev.hookstudio.match;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Words;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A handler's {@code if}: one permission rule.
 *
 * @param pattern {@code *} for a bare tool name
 */
public record IfRule(String tool, String pattern) {
    private static final Pattern SHAPE = Pattern.compile("([^\\s()]++)(?:\\((.*)\\))?", Pattern.DOTALL);
    private static final Pattern SPACES = Pattern.compile(" +");
    private static final List<String> PATH_FIELDS = List.of("file_path", "notebook_path", "path");

    public static Optional<IfRule> parse(String text) {
        Matcher shape = SHAPE.matcher(text.strip());
        if (!shape.matches()) {
            return Optional.empty();
        }
        String pattern = shape.group(2);
        return Optional.of(new IfRule(shape.group(1), pattern == null || pattern.isEmpty() ? "*" : pattern));
    }

    public static Match test(String text, HookEvent event, Places places) {
        if (event.tool().isEmpty()) {
            return Match.of(false, "\"if\" is only checked on tool events, so this never runs on " + event.name());
        }
        return parse(text)
                .map(rule -> rule.test(event, places))
                .orElseGet(() -> Match.of(
                        false, "\"if\" is not one rule of the form Tool or Tool(pattern), so it never matches"));
    }

    public boolean covers(String toolName) {
        return tool.equals(toolName) || (tool.equals("Task") && toolName.equals("Agent"));
    }

    private Match test(HookEvent event, Places places) {
        if (!covers(event.tool())) {
            return Match.of(false, "\"if\" is about " + tool + ", not " + event.tool());
        }
        if (pattern.equals("*")) {
            return Match.of(true, "\"if\" covers every " + tool + " call");
        }
        if (tool.equals("Bash")) {
            return command(event.toolInput().path("command").asText());
        }
        for (String field : PATH_FIELDS) {
            if (event.toolInput().path(field).isTextual()) {
                return file(event.toolInput().path(field).asText(), event, places);
            }
        }
        return new Match(Match.Kind.UNKNOWN, "The studio does not know how Claude Code tests a pattern for " + tool);
    }

    private Match file(String path, HookEvent event, Places places) {
        try {
            Path file =
                    places.project().resolve(event.text("cwd")).resolve(path).normalize();
            boolean hit = PathPattern.matches(pattern, file, places);
            return Match.of(hit, places.show(file) + (hit ? " matches " : " does not match ") + this);
        } catch (InvalidPathException e) {
            return new Match(Match.Kind.UNKNOWN, "The call's file_path is no path on this system");
        }
    }

    private Match command(String line) {
        Shell shell = Shell.scan(line);
        String wanted = SPACES.matcher(pattern.strip()).replaceAll(" ");
        wanted = wanted.endsWith(":*") ? wanted.substring(0, wanted.length() - 2) + " *" : wanted;
        String bare = wanted.endsWith(" *") ? wanted.substring(0, wanted.length() - 2) : wanted;
        for (Shell.Command command : shell.commands()) {
            for (String form : command.forms()) {
                if (Wildcard.matches(wanted, form) || Wildcard.matches(bare, form)) {
                    return Match.of(true, "`" + Words.brief(form, 60) + "` matches " + this);
                }
            }
        }
        if (shell.dynamic() || (shell.substitutes() && bare.contains(" "))) {
            return Match.of(
                    true, "The command is too dynamic to judge against " + this + ", so Claude Code runs the handler");
        }
        return Match.of(false, "No part of the command matches " + this);
    }

    @Override
    public String toString() {
        return tool + "(" + pattern + ")";
    }
}
