package dev.hookstudio.permission;

import dev.hookstudio.match.CommandPattern;
import dev.hookstudio.match.PathPattern;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.Subcommands;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A permission rule in plain words.
 *
 * @param covers what it covers, in a sentence or two; for a rule that never matches, that and why
 * @param neverMatches why it can never match, and what was meant where that is certain
 * @param meant the text of the rule that was meant
 */
public record RuleExplanation(String covers, Optional<String> neverMatches, Optional<String> meant) {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{?([A-Z][A-Z_]++)}?(?=/|$)");
    private static final Pattern ALTERNATIVES = Pattern.compile("\\{[^{},]*+,[^{}]*+}");

    public static RuleExplanation of(PermissionRule rule, Places places) {
        return of(rule.list(), rule.shown(), rule.source(), places);
    }

    public static RuleExplanation of(RuleList list, String text, Source source, Places places) {
        RuleForm form = RuleForm.parse(list, text);
        if (form instanceof RuleForm.Nothing nothing) {
            return never(nothing.reason(), nothing.meant());
        } else if (form instanceof RuleForm.Commands commands) {
            return commands(list, commands.pattern());
        } else if (form instanceof RuleForm.Paths paths) {
            return paths(list, paths, source, places);
        } else if (form instanceof RuleForm.ToolNames tools) {
            return tools(list, tools.glob());
        } else if (form instanceof RuleForm.Hosts hosts) {
            return covering(list, "fetching from " + hosts(hosts.glob()));
        } else if (form instanceof RuleForm.FieldValue value) {
            String test = (value.glob().contains("*") ? " matches " : " is ") + value.glob();
            return covering(list, value.tool() + " calls whose " + value.field() + test + ".");
        }
        String tool = ((RuleForm.Unstudied) form).tool();
        String unknown = "The studio does not know how Claude Code tests a pattern for " + tool + ".";
        return new RuleExplanation(unknown, Optional.empty(), Optional.empty());
    }

    private static String hosts(String glob) {
        if (glob.startsWith("*.")) {
            return "the subdomains of " + glob.substring(2) + ", but not from that host itself.";
        }
        return glob.equals("*")
                ? "every host."
                : glob.contains("*")
                        ? "hosts that match " + glob + ", where * stops at a dot."
                        : glob + ", but not from its subdomains.";
    }

    private static RuleExplanation tools(RuleList list, String glob) {
        String calls =
                glob.contains("*") ? "every call of the tools that match " + glob + "." : "every call of " + glob + ".";
        String note = glob.equals("Edit")
                ? " It does not cover Write: Edit(**) covers both."
                : list == RuleList.DENY ? " No hook sees such a call." : "";
        return covering(list, calls + note);
    }

    private static RuleExplanation commands(RuleList list, CommandPattern pattern) {
        String stem = pattern.stem();
        ShellLine shell = ShellLine.read(stem);
        boolean joined = shell.constructs().isEmpty() && shell.commands().size() > 1;
        if (joined) {
            return wholeLine(list, pattern, shell);
        }
        int colon = stem.indexOf(":*");
        if (colon > 0 && endsCommandWord(stem.substring(0, colon))) {
            return never(
                    ":* stands for arguments only at the end of a pattern. Here the command would have to have a colon.",
                    "Bash(" + stem.substring(0, colon) + " " + stem.substring(colon + 1) + (pattern.open() ? " *" : "")
                            + ")");
        }
        String what = pattern.isExact()
                ? "exactly the command `" + stem + "`"
                : !stem.contains("*")
                        ? "`" + stem + "`, alone or with more arguments"
                        : "commands that match `" + stem + (pattern.open() ? " *" : "") + "`, where * is any text";
        String note = list == RuleList.ALLOW
                ? ". The other commands of the line must be allowed or read-only too."
                : ", anywhere in a line. It misses other spellings of the options, and sh -c.";
        return covering(list, what + note);
    }

    /** Whether it ends in a program, a subcommand or a switch. A script's name, a host or a branch may take a colon. */
    private static boolean endsCommandWord(String start) {
        int space = start.lastIndexOf(' ');
        String last = start.substring(space + 1);
        return space < 0
                ? !last.contains("*")
                : (last.matches("-[a-z]{2,4}|--[a-z-]++") && !start.matches("(dotnet|java|mvn|msbuild) .*"))
                        || (last.matches("[a-z-]++")
                                && Subcommands.follow(start.substring(0, space))
                                && !start.matches(
                                        "(bun|composer|deno task|heroku|make|mix|mvn|npx|pnpm|rails|yarn|\\w++ run) .*"));
    }

    /** A pattern with {@code &&}, {@code ||}, {@code ;} or {@code |} in it. */
    private static RuleExplanation wholeLine(RuleList list, CommandPattern pattern, ShellLine shell) {
        String line = "`" + pattern.stem() + (pattern.open() ? " *" : "") + "`";
        boolean piped =
                shell.operators().stream().allMatch(joiner -> joiner.symbol().equals("|"));
        boolean matches = switch (list) {
            case DENY -> piped || pattern.isExact();
            case ASK -> piped;
            case ALLOW -> pattern.isExact() && shell.commands().stream().noneMatch(ShellCommand::isPiped);
        };
        return matches
                ? covering(list, "a whole line that matches " + line + ", but not the same commands in a longer line.")
                : never(
                        "This rule is tested against each command of a line alone, so it cannot span &&, ||, ; or |.",
                        null);
    }

    private static RuleExplanation paths(RuleList list, RuleForm.Paths paths, Source source, Places places) {
        String written = paths.written();
        String tool = paths.edit() ? "Edit" : "Read";
        Matcher variable = VARIABLE.matcher(written);
        if (variable.find()) {
            boolean home = variable.start() == 0 && variable.group(1).equals("HOME");
            String rest = variable.end() < written.length() ? written.substring(variable.end()) : "/**";
            return never("Variables are not filled in.", home ? tool + "(~" + rest + ")" : null);
        }
        if (written.endsWith(":*")) {
            return never(":* belongs to commands, not to paths.", null);
        }
        if (ALTERNATIVES.matcher(written).find()) {
            return never("Braces are taken literally. Write one rule for each alternative.", null);
        }
        String base = RuleIndex.base(paths.pattern(), source, places)
                .map(Path::toString)
                .orElse("the working folder");
        if (paths.pattern().anchor() == PathPattern.Anchor.SETTINGS
                && Stream.of(places.home(), places.project())
                        .anyMatch(folder -> folder.getNameCount() > 1 && (written + "/").startsWith(folder + "/"))) {
            return never(
                    "One leading slash starts at " + base + ", and an absolute path needs two.",
                    tool + "(/" + written + ")");
        }
        if (paths.exception()) {
            String what = "Takes what matches " + written + " out of the " + tool
                    + " rules before it in this list and file," + " but not out of a folder that they cover whole.";
            return new RuleExplanation(what, Optional.empty(), Optional.empty());
        }
        String action = paths.edit()
                ? "editing and writing"
                : list == RuleList.DENY ? "reading, editing and writing" : "reading";
        String where = paths.pattern().anyDepth() ? " at any depth in " : " from ";
        String note = list != RuleList.DENY
                ? ""
                : " In Bash it covers programs such as "
                        + (paths.edit() ? "rm and tee, and redirections" : "cat and grep")
                        + ", but not globs or scripts.";
        return covering(list, action + " what matches " + written + "," + where + base + "." + note);
    }

    private static RuleExplanation covering(RuleList list, String what) {
        String verb = switch (list) {
            case DENY -> "Denies ";
            case ASK -> "Asks before ";
            case ALLOW -> "Allows ";
        };
        return new RuleExplanation(verb + what, Optional.empty(), Optional.empty());
    }

    private static RuleExplanation never(String reason, @Nullable String meant) {
        String why = meant == null ? reason : reason + " Write " + meant + ".";
        return new RuleExplanation("Never matches. " + why, Optional.of(why), Optional.ofNullable(meant));
    }
}
