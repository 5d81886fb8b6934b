package dev.hookstudio.permission;

import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.Redirection;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.Wrapper;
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
        for (Construct construct : line.shell.constructs()) {
            boolean spelled = construct.span().of(line.text).matches("(?s)\\$\\(cat <<'.*");
            all = spelled ? all : all.and(construct(construct.feature()));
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

    private static Allowance construct(Construct.Feature construct) {
        return switch (construct) {
            case SUBSHELL -> Allowance.none("no allow rule covers a subshell");
            case GROUP, FUNCTION -> Allowance.none("no allow rule covers commands in braces");
            case IF -> Allowance.none("no allow rule covers an if");
            case BACKGROUND -> Allowance.none("no allow rule covers a command sent to the background");
            case COMMENT -> Allowance.none("no allow rule covers a line with a comment");
            case SUBSTITUTION -> Allowance.none("no allow rule covers a command substitution");
            case WHILE, CASE, NEGATION, ARITHMETIC ->
                Allowance.doubt("it is not known how Claude Code judges while, until, case, ! and arithmetic");
            case UNCLOSED, TOO_DEEP -> Allowance.doubt("a quote or a bracket is left open");
            case FOR, NEWLINE -> READS;
        };
    }

    private Allowance command(SimpleCommand command, @Nullable PermissionRule whole) {
        List<ShellWord> words = command.written().words();
        Allowance all = program(command, whole);
        for (ShellWord word : words) {
            all = all.and(word(word));
        }
        for (Redirection redirection : command.written().redirections()) {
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
        List<ShellWord> words = command.words();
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
            ShellWord first = words.get(start);
            int backslash = first.raw().startsWith("\\") ? 1 : 0;
            PermissionRule rule = whole != null
                    ? whole
                    : allow.command(
                            ShellWord.raws(words.subList(start, words.size())).substring(backslash));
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
                for (ShellWord assignment :
                        words.subList(start, command.starts().get(i + 1))) {
                    String name = assignment.assignedName();
                    unlisted = BuiltIns.HARMLESS_VARIABLES.contains(name) ? unlisted : name;
                }
            } else if (!looksThrough(first, command.starts().get(i + 1) - start)) {
                break;
            }
        }
        return bare && !assigns ? withoutRule(command) : uncovered(command);
    }

    private static boolean looksThrough(ShellWord program, int length) {
        Wrapper wrapper = Wrapper.named(program.text()).orElse(null);
        return wrapper != null
                && (wrapper.is(Wrapper.Quality.ALLOW_RULES)
                        || (wrapper.is(Wrapper.Quality.ALLOW_RULES_WITHOUT_OPTIONS) && length == 1));
    }

    private Allowance withoutRule(SimpleCommand command) {
        Program.ReadOnly readOnly = command.program().readOnly(command.arguments());
        if (readOnly != Program.ReadOnly.YES && acceptsEdits && command.program().edit) {
            return Allowance.acceptedEdit();
        }
        if (readOnly == Program.ReadOnly.NO) {
            return uncovered(command);
        }
        if (line.shell.has(Construct.Feature.FOR)) {
            return Allowance.none("a command in a loop does not count as read-only");
        }
        if (command.written().words().stream().anyMatch(word -> BashLine.hasVariable(word))) {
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

    private Allowance word(ShellWord word) {
        if (BashLine.hasVariable(word)
                && word.text().replace("${HOME}", "").replace("$HOME/", "").contains("$")
                && !word.text().equals("$HOME")) {
            return line.shell.has(Construct.Feature.FOR)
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
        return word.hasBraceList()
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
        if (file.writes() && (line.moved() || file.word().hasGlob())) {
            return allowance.and(Allowance.doubt(
                    "it is not known how Claude Code judges a write " + (line.moved() ? "after cd" : "to a glob")));
        }
        return allowance;
    }

    private static String quote(SimpleCommand command) {
        List<ShellWord> words = command.written().words();
        return quote(ShellWord.raws(words));
    }

    static String quote(String text) {
        return "`"
                + (text.length() > MAX_QUOTE_LENGTH || text.indexOf('\n') >= 0
                        ? Words.brief(text, MAX_QUOTE_LENGTH)
                        : text)
                + "`";
    }
}
