package dev.hookstudio.lint.checks.script;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.script.ScriptFact.ReadsField;
import dev.hookstudio.script.ScriptFact.ReadsVariable;
import dev.hookstudio.script.ScriptFact.SplitsVariable;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

@Check.Info(
        id = "unset-variable",
        severity = Severity.WARNING,
        title = "Claude Code does not set this variable",
        explanation = """
        The event arrives as JSON on stdin: `CLAUDE_FILE_PATH`, `CLAUDE_TOOL_INPUT` and their like do not exist. \
        `CLAUDE_PLUGIN_ROOT` is set for plugins and skills only, and `CLAUDE_ENV_FILE` on four events. An HTTP header gets only \
        the variables in `allowedEnvVars`.""")
public final class UnsetVariable implements Check {
    private static final Pattern WINDOWS_STYLE = Pattern.compile("%(CLAUDE_\\w++)%");
    private static final Pattern IN_HEADER = Pattern.compile("\\$\\{?([A-Za-z_]\\w*+)");
    /** Names that suggest event data. Any other may come from the user's own environment. */
    private static final Pattern EVENT_DATA = Pattern.compile(
            "CLAUDE_(?:(?:(?:EDITED|CHANGED|MODIFIED|CURRENT|TARGET|HOOK)_)?FILES?(?:_PATHS?|_?NAME)?|TOOL(?:_\\w+)?|(?:USER_)?PROMPT|SESSION_ID|(?:BASH_)?COMMAND|NOTIFICATION\\w*|MESSAGE|(?:HOOK_)?(?:EVENT\\w*|INPUT|OUTPUT)|TRANSCRIPT\\w*|WORK\\w*_DIR\\w*|CWD|PROJECT_(?:ROOT|PATH)|PLUGIN_DIR|(?:SUB)?AGENT_(?:NAME|TYPE))|TOOL_(?:NAME|INPUT|OUTPUT|RESULT|RESPONSE)\\w*|FILE_PATHS?|USER_PROMPT|ARGUMENTS");
    /** A handler starts in the event's folder, so a default for one of these loses nothing. */
    private static final Pattern WORKING_FOLDER = Pattern.compile("CLAUDE_(?:WORK\\w*_DIR\\w*|CWD)");

    private static final List<String> SET = List.of(
            "CLAUDE_PROJECT_DIR",
            "CLAUDE_CODE_SESSION_ID",
            "CLAUDE_EFFORT",
            "CLAUDE_PID",
            "CLAUDE_CODE_CHILD_SESSION",
            "CLAUDE_PLUGIN_ROOT",
            "CLAUDE_PLUGIN_DATA",
            "CLAUDE_ENV_FILE");
    /** Other agents and editors set these, so a handler that only tries one may be right. */
    private static final Map<String, String> OF_OTHER_TOOLS = Map.of(
            "PLUGIN_ROOT",
            "CLAUDE_PLUGIN_ROOT",
            "PLUGIN_DIR",
            "CLAUDE_PLUGIN_ROOT",
            "PLUGIN_DATA",
            "CLAUDE_PLUGIN_DATA",
            "PROJECT_DIR",
            "CLAUDE_PROJECT_DIR",
            "PROJECT_ROOT",
            "CLAUDE_PROJECT_DIR",
            "workspaceFolder",
            "CLAUDE_PROJECT_DIR");

    private static final Map<String, String> ON_STDIN = Map.of(
            "CLAUDE_FILE_PATH",
            ".tool_input.file_path",
            "CLAUDE_FILE_PATHS",
            ".tool_input.file_path",
            "CLAUDE_TOOL_INPUT_FILE_PATH",
            ".tool_input.file_path",
            "CLAUDE_TOOL_INPUT",
            ".tool_input",
            "CLAUDE_TOOL_NAME",
            ".tool_name");

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (hook.handler().type() != HandlerType.HTTP) {
            return;
        }
        List<String> allowed = Json.texts(hook.handler().fields().path("allowedEnvVars"));
        Json.texts(hook.handler().fields().path("headers")).stream()
                .flatMap(header -> IN_HEADER.matcher(header).results())
                .map(found -> found.group(1))
                .forEach(name -> {
                    if (!allowed.contains(name)) {
                        context.report(
                                        hook.at("headers"),
                                        name + " is empty in this header: it is not in the handler's allowedEnvVars.")
                                .edit(
                                        "Allow " + name,
                                        "The variable's value is sent to the URL.",
                                        false,
                                        document -> document.insert(
                                                hook.handler().pointer().then("allowedEnvVars", Integer.MAX_VALUE),
                                                TextNode.valueOf(name)));
                    } else if (!context.config().effective().allowedEnvVars().permits(hook.handler(), name::equals)) {
                        context.report(
                                hook.at("headers"),
                                name + " is empty in this header: it is not in httpHookAllowedEnvVars.");
                    }
                });
    }

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        List<EventSpec> events = context.eventsOf(hook, script);
        Map<String, List<ReadsVariable>> reads = script.all(ReadsVariable.class).stream()
                .filter(read -> read.use() != ReadsVariable.Need.UNREACHED && !mayBeSet(read.name(), hook, context))
                .filter(read -> read.use() == ReadsVariable.Need.NEEDED || !OF_OTHER_TOOLS.containsKey(read.name()))
                .collect(Collectors.groupingBy(ReadsVariable::name, LinkedHashMap::new, Collectors.toList()));
        reads.forEach((name, uses) -> cause(name, hook, events).ifPresent(cause -> {
            // A default is harmless, unless the variable is the handler's only way to the event.
            boolean fallsBack = uses.stream().allMatch(use -> use.use() == ReadsVariable.Need.OPTIONAL)
                    && (SET.contains(name)
                            || WORKING_FOLDER.matcher(name).matches()
                            || !hook.facts().all(ReadsField.class).isEmpty());
            var first = new LocatedFact<>(script, uses.get(0));
            PendingFinding finding = context.report(
                    fallsBack ? Severity.HINT : Severity.WARNING, hook.at(first), name + " is empty here: " + cause);
            if (uses.size() == 1) {
                offerStdin(finding, hook, first);
            }
        }));
        if (script.file() == null) {
            WINDOWS_STYLE
                    .matcher(script.text())
                    .results()
                    .forEach(use -> context.report(
                            hook.atCommand(use.group()),
                            use.group() + " stays as it is written: commands do not run under cmd.exe. Write \"$"
                                    + use.group(1) + "\"."));
        }
    }

    /** Why the variable is empty, if that is known. */
    static Optional<String> cause(String name, Hook hook, List<EventSpec> events) {
        if (name.equals("CLAUDE_PLUGIN_ROOT") || name.equals("CLAUDE_PLUGIN_DATA")) {
            boolean ofSkill = name.equals("CLAUDE_PLUGIN_ROOT")
                    && hook.handler().source().file().endsWith("SKILL.md");
            boolean refused = hook.handler().fields().toString().contains("${" + name + "}");
            return Optional.of("it is set for a plugin's hooks only"
                            + (refused ? ", and elsewhere Claude Code starts no command that has it in braces" : "")
                            + ". In a project, use CLAUDE_PROJECT_DIR.")
                    .filter(cause -> hook.handler().source().plugin() == null && !ofSkill);
        }
        if (name.equals("CLAUDE_ENV_FILE")) {
            String where = Catalogue.events().stream()
                    .filter(spec -> spec.has(EventSpec.Trait.ENV_FILE))
                    .map(EventSpec::name)
                    .collect(joining(", "));
            return Optional.of("it is set on these events only: " + where + ".")
                    .filter(cause -> events.stream().noneMatch(spec -> spec.has(EventSpec.Trait.ENV_FILE)));
        }
        if (SET.contains(name) || name.startsWith("CLAUDE_PLUGIN_OPTION_")) {
            return Optional.empty();
        }
        Optional<String> meant =
                name.startsWith("CLAUDE_PROJECT_") && EVENT_DATA.matcher(name).matches()
                        ? Optional.of("CLAUDE_PROJECT_DIR")
                        : name.equals("CLAUDE_SESSION_ID")
                                ? Optional.of("CLAUDE_CODE_SESSION_ID")
                                : Optional.ofNullable(OF_OTHER_TOOLS.get(name)).or(() -> Words.nearest(name, SET));
        if (meant.isPresent()) {
            return Optional.of("Claude Code does not set it." + Messages.didYouMean(meant));
        }
        return Optional.of("Claude Code does not set it. The event comes as JSON on stdin.")
                .filter(cause -> EVENT_DATA.matcher(name).matches());
    }

    static boolean mayBeSet(String name, Hook hook, CheckContext context) {
        return context.config().effective().env().containsKey(name)
                || (!name.startsWith("CLAUDE_") && hook.loadsUnreadFile());
    }

    /** Stdin can be read once, so this is offered only where nothing else reads it. */
    private static void offerStdin(PendingFinding finding, Hook hook, LocatedFact<ReadsVariable> use) {
        String name = use.fact().name();
        String path = ON_STDIN.get(name);
        if (path == null
                || !use.isInShell()
                || !hook.spec().isAboutTool()
                || hook.scripts().stream().anyMatch(Hook::consumesStdin)) {
            return;
        }
        String text = use.script().text();
        Span span = use.fact().span();
        boolean split = use.script().all(SplitsVariable.class).stream()
                .anyMatch(one -> one.name().equals(name));
        String read = "$(jq -r " + path + ")";
        for (String form : List.of("$" + name, "${" + name + "}")) {
            int start = text.lastIndexOf(form, span.start());
            if (start >= 0 && start + form.length() >= span.end()) {
                hook.offerFix(
                        finding,
                        use.script(),
                        new TextEdit(start, start + form.length(), split ? '"' + read + '"' : read),
                        "Read " + path + " from stdin with jq",
                        "The command gets the real value. It needs jq.",
                        false);
            }
        }
    }
}
