package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.ONLY_READS;
import static dev.hookstudio.permission.Allowance.quote;

import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.WordPart;
import dev.hookstudio.shell.Wrapper;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides whether a Bash call is allowed: every command must have a rule or, in a plain line, only read. */
final class BashAllowance {
    private static final Pattern HARMLESS_VALUE = Pattern.compile("\\w++=[\\w./:-]++");
    private static final Pattern LOCALE_VALUE =
            Pattern.compile("\\w++=(C|POSIX|[a-z]{2}(_[A-Z]{2})?)(\\.(?i:utf-?8))?");
    private static final Pattern QUOTED_COMMENT = Pattern.compile("\\n[ \\t]*+#");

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
        Optional<Allowance> exact = BashRestrictions.onExactLine(line, allow)
                .filter(rule -> line.unchecked.isPresent()
                        || line.shell.commands().stream().noneMatch(ShellCommand::isPiped))
                .map(Allowance::by);
        if (line.unchecked.isPresent()) {
            return exact.orElse(Allowance.none("Claude Code cannot check a line with " + line.unchecked.get()));
        }
        Allowance commands = exact.orElseGet(() -> judged().map(this::command).reduce(ONLY_READS, Allowance::and));
        return Stream.concat(uncoverable(), judged().flatMap(command -> copyWithOptions(command).stream()))
                .findFirst()
                .map(what -> Allowance.none("no allow rule covers " + what))
                .orElseGet(() -> paths.judge().and(commands));
    }

    /** Whether a rule spells the line, or matches any of its commands. */
    boolean hasRule() {
        return BashRestrictions.onExactLine(line, allow).isPresent()
                || (line.unchecked.isEmpty()
                        && judged().anyMatch(command ->
                                rule(command.written().words()).isPresent()));
    }

    /** The commands that have no rule and would need one in a plain line too. */
    Stream<ShellCommand> uncovered() {
        return judged().filter(command ->
                        line.unchecked.isEmpty() && !command.program().name.isEmpty())
                .filter(command -> rule(command.written().words()).isEmpty())
                .filter(command ->
                        !withoutRule(command).filter(Allowance::allows).isPresent()
                                || command.files().stream()
                                        .anyMatch(file -> file.redirected()
                                                && file.access().writes()))
                .map(SimpleCommand::written);
    }

    /** Leaves out the {@code cat} that only spells a text. */
    private Stream<SimpleCommand> judged() {
        List<Integer> spelled = line.shell
                .words()
                .flatMap(word -> word.parts().stream())
                .filter(UncheckedSyntax::spellsText)
                .map(part -> part.span().start() + "$(".length())
                .toList();
        return line.commands.stream()
                .filter(command -> !spelled.contains(command.written().span().start()));
    }

    /** The syntax that Claude Code reads, but lets no rule allow. */
    private Stream<String> uncoverable() {
        return Stream.of(
                        Stream.of(Construct.Feature.SUBSHELL, Construct.Feature.BACKGROUND)
                                .filter(line.shell::has)
                                .map(Construct.Feature::phrase),
                        line.shell.operators().stream()
                                .filter(joiner ->
                                        joiner.nested() && joiner.symbol().matches("\\|&?"))
                                .map(pipe -> "a pipe inside a substitution, a loop or an if"),
                        Stream.of("a for loop in a line with other commands or a redirection")
                                .filter(any -> hasLoopAmongOthers()),
                        line.commands.stream().flatMap(this::uncoverableWords))
                .flatMap(phrases -> phrases);
    }

    private boolean hasLoopAmongOthers() {
        return line.shell.has(Construct.Feature.FOR)
                && (line.shell.operators().stream()
                                .anyMatch(joiner ->
                                        !joiner.nested() && !joiner.symbol().equals("|"))
                        || line.shell.commands().stream()
                                .anyMatch(command -> !command.redirections().isEmpty()));
    }

    private Stream<String> uncoverableWords(SimpleCommand command) {
        List<ShellWord> words = command.written().words();
        Stream.Builder<String> found = Stream.builder();
        for (int i = 0; i < words.size(); i++) {
            ShellWord word = words.get(i);
            if (word.parts().stream().anyMatch(UncheckedSyntax::spellsText)) {
                boolean message = i > 0
                        && BuiltIns.MESSAGE_OPTIONS.contains(words.get(i - 1).text());
                // The opening, the marker and the bracket take three lines.
                if (word.parts().size() > 1 || (!message && word.text().lines().count() <= 4)) {
                    found.add("`$(cat <<…)` other than as a whole message or a text of several lines");
                }
            } else if (word.parts().stream()
                    .anyMatch(part -> part.isLiteral()
                            && QUOTED_COMMENT.matcher(part.text()).find())) {
                found.add("a line that starts with # inside quotes");
            }
            word.parts().stream()
                    .filter(part -> part.kind() == WordPart.PartKind.VARIABLE && isSpelledOut(part.variable()))
                    .forEach(part -> found.add("the variable " + quote(part.text()) + ", which the line sets"));
        }
        return found.build();
    }

    private boolean isSpelledOut(String variable) {
        return line.commands.stream()
                .filter(command -> command.program().name.isEmpty()
                        || command.program().name.equals("export"))
                .flatMap(command -> command.written().words().stream())
                .anyMatch(word -> word.isLiteral() && word.assignedName().equals(variable));
    }

    /** Options change which files {@code cp} and {@code mv} touch, so not even an exact rule covers them. */
    private static Optional<String> copyWithOptions(SimpleCommand command) {
        return command.program()
                .neverAllowed()
                .filter(any -> command.program().access() == Program.FileAccess.READS_AND_WRITES);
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
        return rule(words).map(Allowance::by).orElseGet(() -> {
            String uncovered = "no allow rule covers " + quote(written);
            Allowance builtIn = withoutRule(command).orElse(Allowance.none(""));
            if (builtIn.status() == Allowance.Standing.NOT_ALLOWED) {
                return Allowance.none(builtIn.why().isEmpty() ? uncovered : uncovered + ", and " + builtIn.why());
            }
            return notPlain.map(cause -> Allowance.none(uncovered + ", which needs one because the line has " + cause))
                    .orElse(builtIn);
        });
    }

    private static boolean isHarmlessAlone(ShellWord assignment) {
        return !BuiltIns.VARIABLES_NEVER_SET.contains(assignment.assignedName())
                && (!assignment.isLiteral() || assignment.text().matches("\\w++=\\d*+"));
    }

    /** Tries the allow rules before and after each assignment and wrapper that they look through. */
    private Optional<PermissionRule> rule(List<ShellWord> words) {
        List<List<ShellWord>> layers = ShellCommand.layers(words, wrapper -> true);
        for (int i = 0; i < layers.size() && !layers.get(i).isEmpty(); i++) {
            List<ShellWord> layer = layers.get(i);
            // Quotes count in the arguments, but not in the program's name.
            String arguments = layer.size() == 1 ? "" : " " + ShellWord.raws(layer.subList(1, layer.size()));
            Optional<PermissionRule> rule = Stream.of(
                            layer.get(0).raw(), layer.get(0).text())
                    .flatMap(program -> Stream.ofNullable(allow.command(program + arguments)))
                    .findFirst();
            if (rule.isPresent() || i + 1 == layers.size() || !looksThrough(layer, layers.get(i + 1), i == 0)) {
                return rule;
            }
        }
        return Optional.empty();
    }

    private static boolean looksThrough(List<ShellWord> outer, List<ShellWord> inner, boolean first) {
        List<ShellWord> own = outer.subList(0, outer.size() - inner.size());
        if (own.get(0).isAssignment()) {
            return first && own.stream().allMatch(BashAllowance::isHarmlessBeforeCommand);
        }
        String name = own.get(0).text();
        return Wrapper.named(name)
                .filter(wrapper -> wrapper.name().equals(name))
                .filter(wrapper -> wrapper.is(Wrapper.Quality.ALLOW_RULES)
                        || (wrapper.is(Wrapper.Quality.ALLOW_RULES_WITHOUT_OPTIONS) && own.size() == 1))
                .filter(wrapper -> !name.equals("time") || own.size() == 1)
                .filter(wrapper ->
                        !name.equals("xargs") || !new Program(inner).access().writes())
                .isPresent();
    }

    private static boolean isHarmlessBeforeCommand(ShellWord assignment) {
        String name = assignment.assignedName();
        return BuiltIns.LOCALE_VARIABLES.contains(name)
                ? LOCALE_VALUE.matcher(assignment.raw()).matches()
                : BuiltIns.HARMLESS_VARIABLES.contains(name)
                        && HARMLESS_VALUE.matcher(assignment.raw()).matches();
    }

    /** What the built-in lists and the mode say, if the line is plain. Empty if they do not know the program. */
    private Optional<Allowance> withoutRule(SimpleCommand command) {
        List<ShellWord> words = command.written().words();
        if (acceptsEdits
                && command.layers().size() == 1
                && command.program().access().writes()
                && command.program().isAcceptedEdit()) {
            return Optional.of(Allowance.acceptedEdit());
        }
        int wrapper = ShellWord.texts(words).matches("(?s)timeout \\d\\S*+ .*")
                ? 2
                : words.get(0).text().equals("command") ? 1 : 0;
        return ReadOnlyForm.of(words.subList(wrapper, words.size()));
    }
}
