package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.ONLY_READS;
import static dev.hookstudio.permission.Allowance.quote;

import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellWord;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides whether a Bash call is allowed: every command must have a rule or, in a plain line, only read. */
final class BashAllowance {
    private static final Pattern DURATION = Pattern.compile("\\d\\S*+");

    private final BashLine line;
    private final RuleIndex allow;
    private final BashPaths paths;
    private final boolean acceptsEdits;
    private final Optional<String> notPlain;

    /**
     * @param guardsReads whether there is any {@code Read} deny rule
     * @param sandboxed whether Claude Code's own sandbox is on, under which a line need not be plain
     */
    BashAllowance(BashLine line, RuleIndex allow, boolean guardsReads, boolean acceptsEdits, boolean sandboxed) {
        this.line = line;
        this.allow = allow;
        this.acceptsEdits = acceptsEdits;
        paths = new BashPaths(line, allow, guardsReads, acceptsEdits);
        notPlain = sandboxed ? Optional.empty() : PlainLine.exception(line.shell);
    }

    Allowance judge() {
        Optional<Allowance> exact = First.of(BashRules.onExactLine(line, allow))
                .filter(rule -> line.unchecked.isPresent() || !line.hasPipe())
                .map(Allowance::by);
        if (line.unchecked.isPresent()) {
            return exact.orElse(Allowance.none("Claude Code cannot check a line with " + line.unchecked.get()));
        }
        return UncoverableSyntax.in(line)
                .map(what -> Allowance.none("no allow rule covers " + what))
                .orElseGet(() -> paths.judge().and(exact.orElseGet(() -> Allowance.ofAll(line.judged, this::command))));
    }

    /** The commands that have no rule and would need one in a plain line too. */
    Stream<ShellCommand> uncovered() {
        return line.judged.stream()
                .filter(command ->
                        line.unchecked.isEmpty() && !command.program().name.isEmpty())
                .filter(command -> BashRules.allowing(command, allow).isEmpty())
                .filter(command ->
                        !withoutRule(command).filter(Allowance::allows).isPresent()
                                || command.files().stream()
                                        .anyMatch(file -> file.redirected()
                                                && file.access().writes()))
                .map(SimpleCommand::written);
    }

    private Allowance command(SimpleCommand command) {
        List<ShellWord> words = command.written().words();
        String written = ShellWord.raws(words);
        if (command.program().name.isEmpty()) {
            return words.stream().allMatch(BashAllowance::isHarmlessAlone)
                    ? ONLY_READS
                    : Allowance.none("no allow rule covers the assignment " + quote(written));
        } else if (written.equals(line.cdToStart())
                && command.written().redirections().isEmpty()) {
            return ONLY_READS;
        }
        Optional<String> never = command.program().neverAllowed();
        if (never.isPresent()) {
            return Allowance.none("only a rule for the exact line covers " + never.get());
        }
        return First.of(BashRules.allowing(command, allow)).map(Allowance::by).orElseGet(() -> {
            Allowance builtIn = withoutRule(command).orElse(Allowance.none(""));
            if (builtIn.status() != Allowance.Standing.NOT_ALLOWED && notPlain.isEmpty()) {
                return builtIn;
            }
            String uncovered = "no allow rule covers " + quote(written);
            if (builtIn.status() == Allowance.Standing.NOT_ALLOWED) {
                return Allowance.none(builtIn.why().isEmpty() ? uncovered : uncovered + ", and " + builtIn.why());
            }
            return Allowance.none(uncovered + ", which needs one because the line has " + notPlain.orElseThrow());
        });
    }

    private static boolean isHarmlessAlone(ShellWord assignment) {
        return !BuiltIns.VARIABLES_NEVER_SET.contains(assignment.assignedName())
                && (!assignment.isLiteral() || assignment.text().matches("\\w++=\\d*+"));
    }

    /** What the built-in lists and the mode say, if the line is plain. Empty if they do not know the program. */
    private Optional<Allowance> withoutRule(SimpleCommand command) {
        List<ShellWord> words = command.written().words();
        Optional<Allowance> edit = acceptsEdits
                        && command.layers().size() == 1
                        && command.program().access().writes()
                ? command.program().asEdit()
                : Optional.empty();
        if (edit.isPresent()) {
            return edit;
        }
        String first = words.get(0).text();
        boolean timed = first.equals("timeout")
                && words.size() > 2
                && DURATION.matcher(words.get(1).text()).matches();
        int wrapper = timed ? 2 : first.equals("command") ? 1 : 0;
        return ReadOnlyForm.of(words.subList(wrapper, words.size()));
    }
}
