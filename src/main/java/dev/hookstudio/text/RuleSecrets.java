package dev.hookstudio.text;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Masks the credentials in permission rules. It is more exact than {@link Secrets}, since a masked rule is also reported:
 * {@code rails credentials:edit} and {@code TOKEN=$GH_TOKEN} hold none.
 */
public final class RuleSecrets {
    private static final String NAME =
            "(?:password|passwd|(?<![a-z])(?:pass|pwd)|secret|token|(?:api|access|secret|private)[_-]?key|credentials?)";
    private static final String VALUE = "(\"[^\"]*+\"|'[^']*+'|[^\\s\"'&;|]++)";

    /** Group 1 of each is kept, and group 2 is the value. */
    private static final List<Pattern> NAMED = Stream.of(
                    "(?i)(" + NAME + "(?:=|: |\": ?))" + VALUE,
                    "(?i)(--[a-z-]{0,30}" + NAME + " )(?!-)" + VALUE,
                    "(?i)(\\bx-[a-z-]{0,30}" + NAME + ":|authorization: ?token |cookie: ?)" + VALUE,
                    "(_(?:KEY|PAT)=[\"']?)((?=[^\\s\\d]{0,99}\\d)[\\w+/=-]{16,})",
                    "(\\bcurl .{0,500}?(?<= )(?:-u ?|--user )[\"']?[^\\s:]{1,100}:)([^\\s\"']++)",
                    "(\\b(?:mysql\\w*+|mariadb) .{0,500}?(?<= )-p|\\bsshpass -p ?|\\bredis-cli .{0,500}?(?<= )-a )"
                            + VALUE,
                    "(?i)(\\b(?:config|secrets?|env) (?:set|add|put) \\S{0,200}(?:" + NAME
                            + "|_key) (?:--body |-b )?|\\bgh secret set \\S++ (?:--body|-b) )(?!-)" + VALUE,
                    "(\\becho )" + VALUE + "(?= ?\\| ?(?:sudo -S|[^|]{0,200}--(?:password-stdin|with-token)))",
                    "(https?://)([\\w-]{20,}+)(?=@)",
                    "()\\b((?:hf|whsec|sbp|sk_test|dop_v1)_[A-Za-z0-9]{20,})")
            .map(Pattern::compile)
            .toList();

    /** A variable, a wildcard, a path, a switch or a stand-in. */
    private static final Pattern NO_SECRET =
            Pattern.compile("(?is)[\"']?(?:(?:\\\\?\\$|[`<*/~]|\\.\\.?/|\\[masked]).*|.*\\*|.{0,3}|true|false|none|null"
                    + "|(?:test|dummy|fake|example|placeholder|your|xxx)[a-z_-]*+)[\"']?");

    private static final Pattern RULE = Pattern.compile("(?s)([A-Za-z]\\w*+\\()(.*?)((?::\\*)?\\))");
    /** Also a bare command that stands in a list, where a rule should. Looking back is slow, so it comes last. */
    private static final Pattern RULE_IN_JSON =
            Pattern.compile("\"(?:[A-Z]\\w*+\\(|(?=[a-z][\\w-]*+ )(?<=^\\s{0,40}\"|[\\[,] ?\"))");

    private RuleSecrets() {}

    public static String mask(String rule) {
        Matcher parts = RULE.matcher(rule);
        return parts.matches() ? parts.group(1) + maskCommand(parts.group(2)) + parts.group(3) : maskCommand(rule);
    }

    public static String maskCommand(String command) {
        String masked = Secrets.maskByShape(command);
        for (Pattern pattern : NAMED) {
            masked = pattern.matcher(masked)
                    .replaceAll(found -> NO_SECRET.matcher(found.group(2)).matches() ? "$0" : "$1" + Secrets.MASK);
        }
        return masked;
    }

    /** Masks the rules in a line of JSON, which need not be whole. Any other text stays as it is. */
    public static String maskInJson(String line) {
        StringBuilder masked = new StringBuilder();
        Matcher start = RULE_IN_JSON.matcher(line);
        int done = 0;
        while (start.find(done)) {
            int end = start.end();
            while (end < line.length() && line.charAt(end) != '"') {
                end = Math.min(line.length(), end + (line.charAt(end) == '\\' ? 2 : 1));
            }
            masked.append(line, done, start.start() + 1).append(maskEscaped(line.substring(start.start() + 1, end)));
            done = end;
        }
        return masked.append(line, done, line.length()).toString();
    }

    private static String maskEscaped(String written) {
        String rule = written.replace("\\\"", "\"").replace("\\n", "\n");
        String masked = mask(rule);
        return masked.equals(rule) ? written : masked.replace("\"", "\\\"").replace("\n", "\\n");
    }
}
