package dev.hookstudio.lint.checks.permissions;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.lint.checks.script.PersonalPath;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import java.io.File;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

@Check.Info(
        id = "rule-for-one-occasion",
        severity = Severity.HINT,
        title = "A permission rule fits one occasion or one machine",
        explanation = """
        It spells out a whole commit message or script, or names a folder in the home of someone on another machine. \
        No call here is likely to match it again.""")
public final class RuleForOneOccasion implements Check {
    private static final Pattern HOME =
            Pattern.compile("(?<![\\w.}~-])(?:/mnt)?(?:/[a-z](?=/Users))?" + PersonalPath.ANY_HOME);

    private static final Pattern MESSAGE =
            Pattern.compile("(?s)Bash\\((?:git .{0,200}?\\b(?:commit|tag)|gh (?:pr|issue|release))\\b.{0,200}? "
                    + "(?:-[a-z]?m|--message|--title|--body)[ =][\"'][^*]{4,}\\)");
    private static final Pattern LINES = Pattern.compile("(?s)Bash\\([^\\n]*+\\n.*[^*]\\)");

    @Override
    public void matchRule(PermissionRule rule, Site site, CheckContext context) {
        String text = rule.text();
        boolean allows = rule.list() == RuleList.ALLOW;
        if (allows && (MESSAGE.matcher(text).matches() || LINES.matcher(text).matches())) {
            String what = text.matches("(?s)Bash\\((git|gh) .*") ? "message" : "script";
            context.report(site, "Spells out one whole " + what + ". Only the very same text would match again.")
                    .remove(rule, Messages.withoutRule(rule.list()), false);
        } else if (text.matches("(?s)(Read|Edit)\\((//|[A-Z]:).*")
                || (allows
                        && text.startsWith("Bash(")
                        && !PersonalPath.REMOTE.matcher(text).find())) {
            HOME.matcher(text)
                    .results()
                    .map(MatchResult::group)
                    .filter(home -> !isHere(home, context))
                    .findFirst()
                    .ifPresent(home -> elsewhere(rule, home, site, context));
        }
    }

    private static boolean isHere(String home, CheckContext context) {
        // On Windows, rules spell C:\Users as /c/Users.
        String local = File.separatorChar == '\\' ? home.replaceFirst("^/([a-z])/", "$1:/") : home;
        return context.view().isFolder(context.places().project().resolve(local));
    }

    private static void elsewhere(PermissionRule rule, String home, Site site, CheckContext context) {
        String message = "Names a folder of another machine. There is no " + home + " here";
        if (rule.list() == RuleList.ALLOW) {
            context.report(site, message + ".").remove(rule, "On that machine, such a call may ask again.", false);
        } else {
            String meant = rule.text().replaceFirst("/?" + Pattern.quote(home), "~");
            PendingFinding finding =
                    context.report(Severity.WARNING, site, message + ", so it protects nothing. Write " + meant + ".");
            RuleFixes.offer(finding, rule, meant, false, context);
        }
    }
}
