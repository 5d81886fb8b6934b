package dev.hookstudio.lint.checks.permissions;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.match.CommandPattern;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Check.Info(
        id = "rule-is-scrap",
        severity = Severity.HINT,
        title = "An allow rule is a scrap of shell",
        explanation = """
        "Always allow" has saved pieces of loops and here-documents, such as `Bash(done)`, as if they were commands. \
        They allow nothing, so `--fix` removes them.""")
public final class RuleIsScrap implements Check {
    private static final Pattern BASH = Pattern.compile("(?s)Bash\\((.+)\\)");
    /** No command begins like this. */
    private static final Pattern MIDDLE =
            Pattern.compile("(?s)(?:do|done|then|elif|else|fi|esac|EOF|EOL|\\{$|\\\\$|}|;;|&&|\\|\\|?)(?:[\\s;<].*)?"
                    + "|__NEW_LINE_\\w*+.*|--?[a-z][\\w-]*+(?: .*)?|#[^\\n]*+|[\"')\\]]++|2>&1");

    private static final Pattern OPENING = Pattern.compile("(?s)(?:for|while|until|if|case)(?:\\s.*)?");
    private static final Pattern CLOSING = Pattern.compile("[;\\n]\\s*+(?:done|fi|esac)\\b");
    /** What is left of {@code cat > notes.md << EOF}. */
    private static final Pattern WRITTEN_FILE = Pattern.compile("(?s)([\\w./~-]+\\.[a-z]\\w*+) <<.*");

    @Override
    public void matchRule(PermissionRule rule, Site site, CheckContext context) {
        Matcher bash = BASH.matcher(rule.text());
        if (rule.list() != RuleList.ALLOW || !bash.matches()) {
            return;
        }
        String command = CommandPattern.ofRule(bash.group(1)).stem();
        Matcher file = WRITTEN_FILE.matcher(command);
        if (MIDDLE.matcher(command).matches()
                || (OPENING.matcher(command).matches()
                        && !CLOSING.matcher(command).find())) {
            context.report(site, "A scrap of shell. No command begins like this, so it allows nothing.")
                    .remove(rule, "", true);
        } else if (file.matches() && !mayBeProgram(file.group(1), context)) {
            context.report(
                            site,
                            "A scrap of a here-document. It begins with the file that was written, so it allows nothing.")
                    .remove(rule, "", true);
        }
    }

    private static boolean mayBeProgram(String name, CheckContext context) {
        return name.endsWith(".exe")
                || (name.contains("/")
                        && context.view().isExecutable(context.places().fromShown(name)))
                || context.project().programs().has(name);
    }
}
