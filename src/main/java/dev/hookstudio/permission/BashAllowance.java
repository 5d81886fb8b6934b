package dev.hookstudio.permission;

import dev.hookstudio.match.ScannedShell;
import dev.hookstudio.match.Wrapper;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether a Bash call is allowed: every command must be allowed or read-only, and the syntax simple. */
final class BashAllowance {
    private static final Allowance READS = Allowance.free("it only reads");
    private static final int MAX_QUOTE_LENGTH = 60;

    private final BashLine line;
    private final RuleIndex allow;
    private final boolean acceptsEdits;

    BashAllowance(BashLine line, RuleIndex allow, PermissionMode mode) {
        this.line = line;
        this.allow = allow;
        acceptsEdits = mode == PermissionMode.ACCEPT_EDITS;
    }

    Allowance judge() {
        PermissionRule whole = allow.line(line.text);
        Allowance all = line.commands.isEmpty() ? Allowance.doubt("the call has no command") : READS;
        for (ScannedShell.Construct construct : line.shell.constructs()) {
            all = all.and(construct(construct));
        }
        for (SimpleCommand command : line.commands) {
            if (all.status() != Allowance.Standing.NOT_ALLOWED
                    && !command.written().substituted()) {
                all = all.and(command(command, whole));
            }
        }
        return whole != null && all.status() == Allowance.Standing.NOT_ALLOWED
                ? Allowance.doubt(all.why() + ", and it is not known whether a rule for the whole line outweighs that")
                : all;
    }

    private static Allowance construct(ScannedShell.Construct construct) {
        return switch (construct) {
            case SUBSHELL -> Allowance.none("no allow rule covers a subshell");
            case BRACES -> Allowance.none("no allow rule covers commands in braces");
            case IF -> Allowance.none("no allow rule covers an if");
            case BACKGROUND -> Allowance.none("no allow rule covers a command sent to the background");
            case COMMENT -> Allowance.none("no allow rule covers a line with a comment");
            case SUBSTITUTION -> Allowance.none("no allow rule covers a command substitution");
            case COMPUTED_PROGRAM -> Allowance.none("no allow rule covers a program named by a variable");
            case OTHER_CONTROL ->
                Allowance.doubt("it is not known how Claude Code judges while, until, case, ! and arithmetic");
            case UNCLOSED, TOO_DEEP -> Allowance.doubt("a quote or a bracket is left open");
            case FOR, SPELLED_TEXT -> READS;
        };
    }

    private Allowance command(SimpleCommand command, @Nullable PermissionRule whole) {
        List<ScannedShell.Word> words = command.written().words();
        if (!words.isEmpty() && words.get(0).raw().equals("for")) {
            return words.stream().allMatch(word -> word.expansions().isEmpty())
                    ? READS
                    : Allowance.doubt("the loop is not over plain words");
        }
        Allowance all = program(command, whole);
        for (ScannedShell.Word word : words) {
            all = all.and(word(word));
        }
        for (ScannedShell.Redirection redirection : command.written().redirections()) {
            all = all.and(
                    redirection.operator().startsWith("<<")
                            ? Allowance.doubt("it is not known whether a here-document is allowed with its command")
                            : word(redirection.target()));
        }
        boolean mayReadOnly =
                command.files().isEmpty() || command.program().readOnly(command.arguments()) != Program.ReadOnly.NO;
        for (SimpleCommand.FileUse file : command.files()) {
            all = all.and(file(file, mayReadOnly));
        }
        String option = command.program().neverAllowed(command.arguments());
        if (option != null) {
            return Allowance.none("no allow rule covers " + command.name() + " with " + option);
        }
        return line.moved() && command.name().equals("git")
                ? Allowance.none("it runs git after cd to another folder")
                : all;
    }

    /** Tries the allow rules before and after each wrapper that they look through, and then the built-in lists. */
    private Allowance program(SimpleCommand command, @Nullable PermissionRule whole) {
        List<ScannedShell.Word> words = command.words();
        String unlisted = null;
        boolean assigns = false;
        boolean bare = false;
        for (int i = 0; i < command.starts().size(); i++) {
            int start = command.starts().get(i);
            if (start == words.size()) {
                return whole != null
                        ? Allowance.by(whole)
                        : Allowance.doubt(
                                "it is not known how Claude Code judges an assignment or a redirection without a command");
            }
            ScannedShell.Word first = words.get(start);
            int backslash = first.raw().startsWith("\\") ? 1 : 0;
            PermissionRule rule = whole != null
                    ? whole
                    : allow.command(ScannedShell.join(words, start, true).substring(backslash));
            if (rule != null) {
                return unlisted == null
                        ? Allowance.by(rule)
                        : Allowance.doubt("allow rules look through only some variables, and it is not known whether "
                                + quote(unlisted) + " is one");
            }
            if (i == command.starts().size() - 1) {
                bare = first.text().equals(command.name());
            } else if (first.isAssignment()) {
                assigns = true;
                for (ScannedShell.Word assignment :
                        words.subList(start, command.starts().get(i + 1))) {
                    String name = assignment.raw().substring(0, ScannedShell.nameEnd(assignment.raw(), 0));
                    unlisted = BuiltIns.HARMLESS_VARIABLES.contains(name) ? unlisted : name;
                }
            } else if (!looksThrough(first, command.starts().get(i + 1) - start)) {
                break;
            }
        }
        return bare && !assigns ? withoutRule(command) : uncovered(command);
    }

    private static boolean looksThrough(ScannedShell.Word program, int length) {
        Wrapper wrapper = Wrapper.named(program.text());
        return wrapper != null && (wrapper.inAllow() || (wrapper.inAllowWithoutOptions() && length == 1));
    }

    private Allowance withoutRule(SimpleCommand command) {
        Program.ReadOnly readOnly = command.program().readOnly(command.arguments());
        if (readOnly != Program.ReadOnly.YES && acceptsEdits && command.program().edit) {
            return Allowance.acceptedEdit();
        }
        if (readOnly == Program.ReadOnly.NO) {
            return uncovered(command);
        }
        if (line.shell.has(ScannedShell.Construct.FOR)) {
            return Allowance.none("a command in a loop does not count as read-only");
        }
        if (command.written().words().stream().anyMatch(word -> word.has(ScannedShell.Expansion.VARIABLE))) {
            return Allowance.none("a command with a variable does not count as read-only");
        }
        if (command.written().redirections().stream()
                .anyMatch(redirection -> redirection.operator().equals("<<"))) {
            return Allowance.none("a command with a here-document does not count as read-only");
        }
        return readOnly == Program.ReadOnly.YES
                ? READS
                : Allowance.doubt("it is not known whether Claude Code counts " + quote(command) + " as read-only");
    }

    private static Allowance uncovered(SimpleCommand command) {
        return Allowance.none("no allow rule covers " + quote(command));
    }

    private Allowance word(ScannedShell.Word word) {
        if (word.has(ScannedShell.Expansion.VARIABLE)
                && word.text().replace("${HOME}", "").replace("$HOME/", "").contains("$")
                && !word.text().equals("$HOME")) {
            return line.shell.has(ScannedShell.Construct.FOR)
                    ? Allowance.doubt("it is not known whether allow rules cover a variable in a loop")
                    : Allowance.none("no allow rule covers a command with a variable");
        }
        if (word.text().contains("\n")
                && word.text()
                        .lines()
                        .skip(1)
                        .anyMatch(next -> next.stripLeading().startsWith("#"))) {
            return word.raw().contains("$(cat <<")
                    ? Allowance.doubt("it is not known whether a line that starts with # counts inside a here-document")
                    : Allowance.none("no allow rule covers a quoted line that starts with #");
        }
        return word.has(ScannedShell.Expansion.BRACES)
                ? Allowance.doubt("it is not known how Claude Code judges the braces in " + quote(word.raw()))
                : READS;
    }

    private Allowance file(SimpleCommand.FileUse file, boolean mayReadOnly) {
        Workspace.Location location = file.location();
        if (location == null) {
            return Allowance.doubt(
                    "the studio cannot tell where " + quote(file.word().raw()) + " leads");
        }
        Allowance allowance = READS;
        if (file.redirected() && file.writes()) {
            PermissionRule rule = allow.edit(location, line.workingFolder, false);
            allowance = rule != null
                    ? Allowance.by(rule)
                    : acceptsEdits && location.inside()
                            ? Allowance.acceptedEdit()
                            : allow.tool("Edit") != null
                                    ? Allowance.doubt("it is not known whether a bare Edit rule allows a redirection")
                                    : Allowance.none("no Edit rule allows writing to "
                                            + quote(file.word().text()));
        } else if (!location.inside()) {
            return Allowance.none(quote(file.word().text()) + " is outside the working folders");
        } else if (location.protectedPart() != null && !file.redirected() && !mayReadOnly) {
            return Allowance.none(location.protectedPart() + " is protected");
        }
        if (file.writes() && (line.moved() || file.word().has(ScannedShell.Expansion.GLOB))) {
            return allowance.and(Allowance.doubt(
                    "it is not known how Claude Code judges a write " + (line.moved() ? "after cd" : "to a glob")));
        }
        return allowance;
    }

    private static String quote(SimpleCommand command) {
        List<ScannedShell.Word> words = command.written().words();
        return quote(ScannedShell.join(words, 0, true));
    }

    static String quote(String text) {
        return "`"
                + (text.length() > MAX_QUOTE_LENGTH || text.indexOf('\n') >= 0
                        ? Words.brief(text, MAX_QUOTE_LENGTH)
                        : text)
                + "`";
    }
}
