package dev.hookstudio.lint.checks.script;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.ScriptReply;
import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact.ApprovesByPart;
import java.util.List;
import java.util.regex.Pattern;

@Check.Info(
        id = "approves-whole-line",
        severity = Severity.WARNING,
        title = "An approval covers the rest of the line",
        explanation = """
        `allow` approves the whole command line. A handler that looks only at how it begins also approves whatever \
        follows `&&`, `;` or `|`. Print nothing for such lines, or write an allow rule, which Claude Code tests on \
        each command.""")
public final class ApprovesWholeLine implements Check {

    private static final String JOINED =
            "Whatever is joined to the command with && runs without the user being asked: ";
    private static final String ADVICE = " Print nothing for a line with &, ;, | or $(, or write an allow rule.";

    /** An ampersand in a string or a pattern, a pattern of the characters that may occur, or a parser of shell code. */
    private static final Pattern MINDS_SEPARATORS = Pattern.compile(
            "[\"'\\\\\\[;|(/]&|&[\\]\"'|;]|\\^\\[[^\\]\\n]*+][*+]\\$|\\[[\\^!](?:[aA]-[zZ]|\\\\w|\\[:alnum)|punctuation_chars|bashlex|shfmt|shell-quote");

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (!isOneOf(hook.spec().name(), "PreToolUse PermissionRequest")) {
            return;
        }
        List<ScriptReply> approvals = hook.scripts().stream()
                .flatMap(script -> ScriptReply.deciding(hook, script))
                .filter(reply -> reply.object().allows())
                .toList();
        if (approvals.isEmpty()
                || hook.facts().scripts().stream()
                        .anyMatch(code -> MINDS_SEPARATORS.matcher(code.text()).find())) {
            return;
        }
        hook.all(ApprovesByPart.class)
                .forEach(test -> context.report(
                        hook.at(test),
                        JOINED + "the handler approves the whole line after testing only a part of it." + ADVICE));
        String condition = hook.handler().text("if");
        if (condition.matches("Bash\\((?!\\*\\)).*")) {
            approvals.stream()
                    .filter(reply -> reply.print().fact().reach() == Reachability.ALWAYS)
                    .forEach(reply -> context.report(
                            hook.at(reply.print()),
                            JOINED + condition + " needs to match only one command of the line." + ADVICE));
        }
    }
}
