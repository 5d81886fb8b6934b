package dev.hookstudio.permission;

import dev.hookstudio.match.ScannedShell;
import dev.hookstudio.match.Wrapper;
import dev.hookstudio.text.FileNames;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The command of a Bash call, scanned once and followed through its assignments and {@code cd}s. */
final class BashLine {
    /** Limits memory when repeated assignments double a value. */
    private static final int MAX_EXPANDED_CHARS = 1 << 20;

    private static final int MAX_WRAPPERS = 32;

    final String text;
    final ScannedShell shell;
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
        shell = ScannedShell.scan(text);
        workingFolder = call.workingFolder();
        folder = workingFolder;
        tooDeep = shell.has(ScannedShell.Construct.TOO_DEEP);
        for (ScannedShell.Command command : shell.commands()) {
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

    private SimpleCommand follow(ScannedShell.Command command) {
        List<ScannedShell.Word> words = new ArrayList<>();
        for (ScannedShell.Word word : command.words()) {
            ScannedShell.Word filled = filled(word);
            if (word.has(ScannedShell.Expansion.VARIABLE)
                    && word.raw().startsWith("$")
                    && !filled.has(ScannedShell.Expansion.VARIABLE)) {
                for (String part : filled.text().split(" ", -1)) {
                    words.add(new ScannedShell.Word(part, part, word.span(), filled.expansions()));
                }
            } else {
                words.add(filled);
            }
        }
        List<Integer> starts = starts(words);
        int start = starts.get(starts.size() - 1);
        String name = start < words.size() ? FileNames.baseName(words.get(start).text()) : "";
        List<ScannedShell.Word> arguments = words.subList(Math.min(start + 1, words.size()), words.size());
        Program program = Program.named(name);
        List<SimpleCommand.FileUse> files = new ArrayList<>();
        boolean writes = program.writes(arguments);
        for (ScannedShell.Word file : program.files(arguments)) {
            files.add(new SimpleCommand.FileUse(
                    file, locate(file), program.reads(arguments), writes, false, program.reached(arguments)));
        }
        if (name.equals("cd")) {
            changeFolder(command, arguments, files);
        } else if (name.isEmpty() || name.equals("export")) {
            assign(words);
        }
        for (ScannedShell.Redirection redirection : command.redirections()) {
            if (isFile(redirection)) {
                ScannedShell.Word file = filled(redirection.target());
                boolean output = redirection.operator().contains(">");
                files.add(new SimpleCommand.FileUse(file, locate(file), !output, output, true, true));
            }
        }
        return new SimpleCommand(command, words, starts, name, program, arguments, files);
    }

    private void changeFolder(
            ScannedShell.Command command, List<ScannedShell.Word> arguments, List<SimpleCommand.FileUse> files) {
        if (files.isEmpty()) {
            Workspace.Location home = arguments.isEmpty() ? workspace.locate(workingFolder, "~") : null;
            files.add(new SimpleCommand.FileUse(command.words().get(0), home, true, false, false, false));
        }
        Workspace.Location target = files.get(0).location();
        folders.put(command.subshells(), Optional.ofNullable(target));
        moved |= target == null || !target.path().equals(workingFolder.path());
    }

    private void assign(List<ScannedShell.Word> words) {
        for (ScannedShell.Word word : words) {
            if (word.isAssignment()) {
                int end = ScannedShell.nameEnd(word.text(), 0);
                if (word.text().startsWith("=", end) && isKnown(word)) {
                    assigned.put(word.text().substring(0, end), word.text().substring(end + 1));
                } else {
                    assigned.remove(word.text().substring(0, end));
                }
            }
        }
    }

    private List<Integer> starts(List<ScannedShell.Word> words) {
        List<Integer> starts = new ArrayList<>();
        int at = 0;
        while (true) {
            starts.add(at);
            int next = at;
            while (next < words.size() && words.get(next).isAssignment()) {
                next++;
            }
            Wrapper wrapper = next == at && at < words.size()
                    ? Wrapper.named(FileNames.baseName(words.get(at).text()))
                    : null;
            if (wrapper != null && wrapper.skip(words, at) < words.size()) {
                next = wrapper.skip(words, at);
            }
            tooDeep |= starts.size() > MAX_WRAPPERS;
            if (next == at || starts.size() > MAX_WRAPPERS) {
                return starts;
            }
            at = next;
        }
    }

    private static boolean isFile(ScannedShell.Redirection redirection) {
        String target = redirection.target().text();
        boolean descriptor = redirection.operator().endsWith("&")
                && (target.equals("-") || (target.length() == 1 && Character.isDigit(target.charAt(0))));
        return !descriptor && !redirection.operator().startsWith("<<") && !target.equals("/dev/null");
    }

    private boolean isKnown(ScannedShell.Word word) {
        return !word.has(ScannedShell.Expansion.VARIABLE)
                && !(shell.substitutes()
                        && (word.text().contains("$(") || word.text().contains("`")));
    }

    private Workspace.@Nullable Location locate(ScannedShell.Word word) {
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
    private ScannedShell.Word filled(ScannedShell.Word word) {
        if (!word.has(ScannedShell.Expansion.VARIABLE)) {
            return word;
        }
        String source = word.text();
        var value = new StringBuilder();
        int at = 0;
        for (int dollar = source.indexOf('$'); dollar >= 0; dollar = source.indexOf('$', at)) {
            int brace = source.startsWith("{", dollar + 1) ? 1 : 0;
            int end = ScannedShell.nameEnd(source, dollar + 1 + brace);
            String known = variable(source.substring(dollar + 1 + brace, end));
            filledIn += known == null ? 0 : known.length();
            tooDeep |= filledIn > MAX_EXPANDED_CHARS;
            if (known == null || (brace > 0 && !source.startsWith("}", end)) || tooDeep) {
                return word;
            }
            value.append(source, at, dollar).append(known);
            at = end + brace;
        }
        Set<ScannedShell.Expansion> left = EnumSet.copyOf(word.expansions());
        left.remove(ScannedShell.Expansion.VARIABLE);
        return new ScannedShell.Word(
                value.append(source, at, source.length()).toString(), word.raw(), word.span(), left);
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
