package dev.hookstudio.permission;

import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.Redirection;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.Wrapper;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The command of a Bash call, read once and followed through its assignments and {@code cd}s. */
final class BashLine {
    private static final int MAX_WRAPPERS = 32;
    private static final int MAX_FOLDERS = 32;

    final ShellLine shell;
    final List<SimpleCommand> commands = new ArrayList<>();
    /** The commands, without the {@code cat} that only spells a text. */
    final List<SimpleCommand> judged;

    final List<SimpleCommand.FileUse> files = new ArrayList<>();
    /** What a rule for the exact line may be equal to. */
    final List<String> asWholeLine;

    final Workspace.Location workingFolder;
    /** The syntax, if there is any, at which Claude Code gives up checking the line. */
    final Optional<String> unchecked;

    /** Whether Claude Code judges paths from the folder of the {@code cd}, since nothing runs if that fails. */
    final boolean followsMove;

    private final Workspace workspace;
    private final LineVariables variables = new LineVariables();
    /** The starting folder, and the target of each {@code cd} so far that leaves it. */
    private final List<Workspace.Location> folders = new ArrayList<>();

    private final List<SimpleCommand> cds = new ArrayList<>();
    private final List<SimpleCommand> moves = new ArrayList<>();

    BashLine(ToolCall call, Workspace workspace) {
        this.workspace = workspace;
        workingFolder = call.workingFolder();
        // Claude Code drops this before it looks at the line.
        String needless = cdToStart() + " && ";
        String text = call.event().command();
        shell = ShellLine.read(text.startsWith(needless) ? text.substring(needless.length()) : text);
        unchecked = UncheckedSyntax.in(shell);
        folders.add(workingFolder);
        variables.set("HOME", workspace.places.home().toString());
        variables.set("PWD", workingFolder.path().toString());
        shell.commands().forEach(command -> commands.add(follow(command)));
        commands.forEach(command -> files.addAll(command.files()));
        judged = shell.has(Construct.Feature.SUBSTITUTION) ? withoutSpelledTexts() : commands;
        asWholeLine = RuleTexts.ofWholeLine(shell);
        followsMove = !commands.isEmpty() && isMoveFollowed();
    }

    /** The one spelling of a {@code cd} that needs no permission in any line. */
    String cdToStart() {
        return "cd " + workingFolder.path();
    }

    private List<SimpleCommand> withoutSpelledTexts() {
        Set<Integer> starts = shell.words()
                .flatMap(word -> word.parts().stream())
                .filter(UncheckedSyntax::spellsText)
                .map(part -> part.span().start() + "$(".length())
                .collect(Collectors.toSet());
        return commands.stream()
                .filter(command -> !starts.contains(command.written().span().start()))
                .toList();
    }

    /** The {@code cd}s to another folder than the starting one. */
    List<SimpleCommand> moves() {
        return moves;
    }

    /** The {@code cd}s that put relative paths in doubt. In a line with a pipe, even one to the starting folder does. */
    List<SimpleCommand> unsettlingMoves() {
        return !cds.isEmpty() && hasPipe() ? cds : moves;
    }

    boolean hasPipe() {
        return shell.commands().stream().anyMatch(ShellCommand::isPiped);
    }

    /** Whether the line's only {@code cd} comes first, and has a target that no {@code CDPATH} could change. */
    boolean movesFirst() {
        Program first = commands.get(0).program();
        return first.name.equals("cd")
                && cds.size() == 1
                && ShellWord.texts(first.arguments).matches("(?s)\\.?/.*");
    }

    private boolean isMoveFollowed() {
        return movesFirst()
                && !shell.has(Construct.Feature.NEWLINE)
                && shell.operators().stream().allMatch(joiner -> joiner.symbol().equals("&&"))
                && shell.commands().stream()
                        .flatMap(command -> command.redirections().stream())
                        .noneMatch(redirection -> redirection.operator().endsWith("&"));
    }

    /** Whether nesting or expansion passed a limit, so that some commands were not examined. */
    boolean tooDeep() {
        return shell.has(Construct.Feature.TOO_DEEP)
                || variables.passedLimit()
                || moves.size() > MAX_FOLDERS
                || commands.stream().anyMatch(command -> command.layers().size() > MAX_WRAPPERS);
    }

    private SimpleCommand follow(ShellCommand command) {
        List<ShellWord> words = variables.expanded(command.words());
        List<List<ShellWord>> forPaths = ShellCommand.layers(
                words,
                wrapper -> wrapper.is(Wrapper.Quality.ALLOW_RULES)
                        || wrapper.name().equals("env"));
        var program = new Program(forPaths.get(forPaths.size() - 1));
        List<SimpleCommand.FileUse> used = operands(program);
        for (Redirection redirection : command.redirections()) {
            ShellWord file = variables.filled(redirection.target());
            if (redirection.namesFile() && !file.text().equals("/dev/null")) {
                var access = redirection.writes() ? Program.FileAccess.WRITES : Program.FileAccess.READS;
                used.add(new SimpleCommand.FileUse(file, places(file.text()), access, true));
            }
        }
        var followed = new SimpleCommand(
                command, ShellCommand.layers(words, wrapper -> wrapper.is(Wrapper.Quality.DENY_RULES)), program, used);
        if (program.name.equals("cd")) {
            cds.add(followed);
            used.stream().findFirst().ifPresent(target -> changeFolder(followed, target.places()));
        } else if (program.name.isEmpty() || program.name.equals("export")) {
            words.stream().filter(ShellWord::isAssignment).forEach(variables::assign);
        }
        return followed;
    }

    private List<SimpleCommand.FileUse> operands(Program program) {
        boolean goesHome = program.name.equals("cd") && program.arguments.isEmpty();
        List<ShellWord> words = goesHome ? List.of(ShellWord.literal("~", Span.at(0))) : program.files();
        boolean copiesOut = program.name.equals("cp")
                && !words.isEmpty()
                && places(words.get(words.size() - 1).text()).stream().noneMatch(Workspace.Location::inside);
        List<SimpleCommand.FileUse> used = new ArrayList<>();
        for (ShellWord word : words) {
            String path =
                    SimpleCommand.FileUse.hasWildcard(word.text()) ? ToolCall.beforeGlob(word.text()) : word.text();
            used.add(new SimpleCommand.FileUse(word, places(path), program.accessTo(word, copiesOut), false));
        }
        return used;
    }

    private void changeFolder(SimpleCommand cd, List<Workspace.Location> targets) {
        Optional<Workspace.Location> target = targets.stream().reduce((earlier, latest) -> latest);
        boolean stays = target.filter(folder -> folder.path().equals(workingFolder.path()))
                .isPresent();
        if (stays && (moves.isEmpty() || !cd.files().get(0).isRelative())) {
            return;
        }
        moves.add(cd);
        target.filter(folder -> folders.size() <= MAX_FOLDERS).ifPresent(folder -> {
            folders.add(folder);
            variables.set("PWD", folder.path().toString());
        });
    }

    private List<Workspace.Location> places(String path) {
        List<Workspace.Location> places = new ArrayList<>();
        for (Workspace.Location folder : folders) {
            Optional.ofNullable(workspace.locate(folder, path)).ifPresent(places::add);
        }
        return places;
    }
}
