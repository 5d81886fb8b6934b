package dev.hookstudio.lint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.dispatch.ReplySchema;
import dev.hookstudio.match.Shell;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An object in a script that is meant for Claude Code, and what the script does with it. */
record PrintedReply(ObjectLiteral literal, Way way) {
    /** It is garbled when it is printed in a form that is not JSON. */
    enum Way {
        STDOUT,
        STDERR,
        GARBLED,
        ELSEWHERE,
        UNKNOWN
    }

    /** Fields that people put into replies, and that no event has. */
    static final Set<String> INVENTED = Set.of(
            "userPrompt",
            "updatedPrompt",
            "modifiedPrompt",
            "modifiedInput",
            "modifiedToolInput",
            "block",
            "deny",
            "behavior",
            "updatedPermissions");

    private static final Set<String> TELLING = Set.of(
            ReplySchema.SPECIFIC,
            "decision",
            "continue",
            "systemMessage",
            "suppressOutput",
            "permissionDecision",
            "additionalContext",
            "updatedInput",
            "hookEventName",
            "async");
    private static final String PRINT = "(?:\\bprint|console\\.log|stdout\\.write)\\(\\s*+";
    private static final String ENCODE = "(?:json\\.dumps|JSON\\.stringify)\\(\\s*+";
    private static final Pattern PRINTED =
            Pattern.compile("(?:" + PRINT + "(?:" + ENCODE + "|[\"'`])|json\\.dump\\(\\s*+)\\z");
    private static final Pattern TO_STDERR =
            Pattern.compile("(?:console\\.error|stderr\\.write)\\(\\s*+" + ENCODE + "\\z");
    private static final Pattern UNENCODED = Pattern.compile(PRINT + "\\z");
    private static final Pattern ASSIGNED = Pattern.compile("\\b(\\w++)\\s*+=\\s*+\\z");
    private static final Pattern CAPTURED = Pattern.compile("\\b(\\w++)=(?:\"?\\$\\(\\s*+)?\\z");
    private static final Pattern REDIRECTED = Pattern.compile("(?<![2<])>|(?<!\\|)\\|(?!\\||\\s*+jq\\b)");

    static List<PrintedReply> all(CodeText source) {
        List<PrintedReply> replies = new ArrayList<>();
        String live = source.live();
        for (int at = live.indexOf('{'); at >= 0; at = live.indexOf('{', at + 1)) {
            Optional<ObjectLiteral> literal = ObjectLiteral.at(live, at);
            if (literal.isPresent()) {
                ObjectNode value = literal.get().value();
                if (value.propertyStream().anyMatch(member -> isTelling(member.getKey()))) {
                    Way way = source.isShell()
                            ? inShell(source, at)
                            : inScript(source, literal.get().span());
                    // Any object may have a "decision", but only a reply has hookSpecificOutput.
                    if (way != Way.ELSEWHERE
                            && (way != Way.UNKNOWN
                                    || value.path(ReplySchema.SPECIFIC).isObject())) {
                        replies.add(new PrintedReply(literal.get(), way));
                    }
                }
                at = literal.get().span().end() - 1;
            }
        }
        return replies;
    }

    Span span() {
        return literal.span();
    }

    JsonNode value() {
        return literal.value();
    }

    private static boolean isTelling(String key) {
        return TELLING.contains(key) || INVENTED.contains(key) || key.equals("hook_specific_output");
    }

    private static Way inScript(CodeText source, Span span) {
        String before = source.before(span.start());
        String after = source.after(span.end());
        if (TO_STDERR.matcher(before).find()) {
            return Way.STDERR;
        }
        if (PRINTED.matcher(before).find()) {
            boolean toFile = after.contains("file=") || before.stripTrailing().endsWith("dump(");
            return after.contains("stderr")
                    ? Way.STDERR
                    : toFile && !after.contains("stdout") ? Way.ELSEWHERE : Way.STDOUT;
        }
        if (UNENCODED.matcher(before).find() && after.stripLeading().startsWith(")")) {
            return Way.GARBLED;
        }
        Matcher name = ASSIGNED.matcher(before);
        return name.find()
                        && source.has(PRINT + ENCODE + name.group(1) + "\\b(?!.*file=)|json\\.dump\\(" + name.group(1)
                                + ", *sys\\.stdout")
                ? Way.STDOUT
                : Way.UNKNOWN;
    }

    private static Way inShell(CodeText source, int offset) {
        // The body of a here-document follows its command.
        Optional<Shell.Command> owner = source.commands().stream()
                .takeWhile(command -> CodeText.span(command).start() <= offset)
                .filter(command -> CodeText.span(command).contains(offset)
                        || CodeText.span(command).of(source.bare()).contains("<<"))
                .reduce((outer, inner) -> inner);
        if (owner.isEmpty()) {
            return Way.UNKNOWN;
        }
        Span span = CodeText.span(owner.get());
        String program = CodeText.program(owner.get());
        Matcher captured = CAPTURED.matcher(
                program.isEmpty() ? span.of(source.live()).replaceFirst("(?s)=.*", "=") : source.before(span.start()));
        if (captured.find()) {
            return source.has("(?m)\\b(?:echo|printf) [^\\n$]*\\$\\{?" + captured.group(1) + "}?\"?\\s*$")
                    ? Way.STDOUT
                    : Way.UNKNOWN;
        }
        if (!program.matches("echo|printf|cat|jq")) {
            return Language.ofProgram(program).isPresent() ? Way.ELSEWHERE : Way.UNKNOWN;
        }
        String statement = span.of(source.bare())
                + source.bare()
                        .substring(
                                span.end(),
                                span.end() + source.after(span.end()).length())
                        .split(";|&&|\\|\\|", 2)[0];
        if (statement.contains(">&2") || statement.contains("/dev/stderr")) {
            return Way.STDERR;
        }
        if (REDIRECTED.matcher(statement).find()) {
            return Way.ELSEWHERE;
        }
        List<Shell.Word> words = owner.get().unwrapped();
        boolean plain = program.equals("echo") && words.size() == 2 && !statement.matches("(?s).*[$`|].*");
        return plain && !isJson(words.get(1).text()) ? Way.GARBLED : Way.STDOUT;
    }

    private static boolean isJson(String text) {
        try {
            return Json.parse(text).isObject();
        } catch (SyntaxException e) {
            return false;
        }
    }
}
