package dev.hookstudio.permission;

import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.Redirection;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.WordPart;
import dev.hookstudio.shell.Wrapper;
import dev.hookstudio.text.FileNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The command of a Bash call, scanned once and followed through its assignments and {@code cd}s. */
final class BashLine {
    /** Limits memory when repeated assignments double a value. */
    private static final int MAX_EXPANDED_CHARS = 1 << 20;

    private static final int MAX_WRAPPERS = 32;

    final String text;
    final ShellLine shell;
    final List<SimpleCommand> commands = new ArrayList<>();
    final Workspace.Location workingFolder;
    private final Workspace workspace;
    private final Map<String, String> assigned = new HashMap<>();
    private Workspace.@Nullable Location folder;
    /** The current folder of the line, and of each subshell that has run {@code cd}. */
    private final Map<List<Integer>, Optional<Workspace.Location>> folders = new HashMap<>();

    private long filledIn;
    private boolean moved;
    private boolean tooDeep;

    BashLine(ToolCall call, Workspace workspace) {
        this.workspace = workspace;
        text = call.event().command();
        shell = ShellLine.read(text);
        workingFolder = call.workingFolder();
        folder = workingFolder;
        tooDeep = shell.has(Construct.Feature.TOO_DEEP);
        for (ShellCommand command : shell.commands()) {
            folder = folderOf(command.subshells());
            commands.add(follow(command));
        }
    }

    Stream<SimpleCommand.FileUse> files() {
        return commands.stream().flatMap(command -> command.files().stream());
    }

    /** Whether any {@code cd} leaves the working folder. */
    boolean moved() {
        return moved;
    }

    /** Whether nesting or expansion passed a limit, so that some commands were not examined. */
    boolean tooDeep() {
        return tooDeep;
    }

    private Workspace.@Nullable Location folderOf(List<Integer> subshells) {
        for (int depth = subshells.size(); depth >= 0; depth--) {
            Optional<Workspace.Location> changed = folders.get(subshells.subList(0, depth));
            if (changed != null) {
                return changed.orElse(null);
            }
        }
        return workingFolder;
    }

    private SimpleCommand follow(ShellCommand command) {
        List<ShellWord> words = new ArrayList<>();
        for (ShellWord word : command.words()) {
            ShellWord filled = filled(word);
            if (hasVariable(word) && word.raw().startsWith("$") && !hasVariable(filled)) {
                for (String part : filled.text().split(" ", -1)) {
                    words.add(ShellWord.literal(part, word.span()));
                }
            } else {
                words.add(filled);
            }
        }
        List<Integer> starts = starts(words);
        int start = starts.get(starts.size() - 1);
        String name = start < words.size() ? FileNames.baseName(words.get(start).text()) : "";
        List<ShellWord> arguments = words.subList(Math.min(start + 1, words.size()), words.size());
        Program program = Program.named(name);
        List<SimpleCommand.FileUse> files = new ArrayList<>();
        boolean writes = program.writes(arguments);
        for (ShellWord file : program.files(arguments)) {
            files.add(new SimpleCommand.FileUse(
                    file, locate(file), program.reads(arguments), writes, false, program.reached(arguments)));
        }
        if (name.equals("cd")) {
            changeFolder(command, arguments, files);
        } else if (name.isEmpty() || name.equals("export")) {
            assign(words);
        }
        for (Redirection redirection : command.redirections()) {
            if (isFile(redirection)) {
                ShellWord file = filled(redirection.target());
                boolean output = redirection.operator().contains(">");
                files.add(new SimpleCommand.FileUse(file, locate(file), !output, output, true, true));
            }
        }
        return new SimpleCommand(command, words, starts, name, program, arguments, files);
    }

    private void changeFolder(ShellCommand command, List<ShellWord> arguments, List<SimpleCommand.FileUse> files) {
        if (files.isEmpty()) {
            Workspace.Location home = arguments.isEmpty() ? workspace.locate(workingFolder, "~") : null;
            files.add(new SimpleCommand.FileUse(command.words().get(0), home, true, false, false, false));
        }
        Workspace.Location target = files.get(0).location();
        folders.put(command.subshells(), Optional.ofNullable(target));
        moved |= target == null || !target.path().equals(workingFolder.path());
    }

    private void assign(List<ShellWord> words) {
        for (ShellWord word : words) {
            if (word.isAssignment()) {
                int end = word.assignedName().length();
                if (word.text().startsWith("=", end) && isKnown(word)) {
                    assigned.put(word.text().substring(0, end), word.text().substring(end + 1));
                } else {
                    assigned.remove(word.text().substring(0, end));
                }
            }
        }
    }

    private List<Integer> starts(List<ShellWord> words) {
        List<List<ShellWord>> layers = ShellCommand.layers(words, wrapper -> wrapper.is(Wrapper.Quality.DENY_RULES));
        tooDeep |= layers.size() > MAX_WRAPPERS;
        return layers.stream().map(layer -> words.size() - layer.size()).toList();
    }

    static boolean hasVariable(ShellWord word) {
        return word.parts().stream().anyMatch(part -> !part.variable().isEmpty());
    }

    private static boolean isFile(Redirection redirection) {
        String target = redirection.target().text();
        boolean descriptor = redirection.operator().endsWith("&")
                && (target.equals("-") || (target.length() == 1 && Character.isDigit(target.charAt(0))));
        return !descriptor && !redirection.operator().startsWith("<<") && !target.equals("/dev/null");
    }

    private boolean isKnown(ShellWord word) {
        return !hasVariable(word)
                && !(shell.has(Construct.Feature.SUBSTITUTION)
                        && (word.text().contains("$(") || word.text().contains("`")));
    }

    private Workspace.@Nullable Location locate(ShellWord word) {
        String path = word.text();
        boolean home = word.raw().startsWith("~");
        if (!isKnown(word)
                || (home && path.length() > 1 && path.charAt(1) != '/')
                || (folder == null && !home && !path.startsWith("/"))) {
            return null;
        }
        return workspace.locate(
                folder == null ? workingFolder : folder, !home && path.startsWith("~") ? "./" + path : path);
    }

    /** Fills in a word's variables. Returns the word unchanged if any of them is unknown. */
    private ShellWord filled(ShellWord word) {
        if (!hasVariable(word)) {
            return word;
        }
        List<WordPart> parts = new ArrayList<>();
        for (WordPart part : word.parts()) {
            String known = part.variable().isEmpty() ? part.text() : variable(part.variable());
            filledIn += known == null ? 0 : known.length();
            tooDeep |= filledIn > MAX_EXPANDED_CHARS;
            if (known == null || tooDeep) {
                return word;
            }
            parts.add(
                    part.variable().isEmpty()
                            ? part
                            : new WordPart(WordPart.PartKind.LITERAL, part.quoting(), known, part.span()));
        }
        return new ShellWord(
                String.join("", parts.stream().map(WordPart::text).toList()), word.raw(), word.span(), parts);
    }

    private @Nullable String variable(String name) {
        return assigned.getOrDefault(
                name,
                switch (name) {
                    case "HOME" -> workspace.places.home().toString();
                    case "PWD" -> folder == null ? null : folder.path().toString();
                    default -> null;
                });
    }
}
