package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.quote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A program with its arguments, and what Claude Code takes them to do with files. See {@code programs.json}. */
final class Program {
    private static final CommandTable<ProgramRow> TABLE = new CommandTable<>("programs.json", ProgramRow::new);
    private static final ProgramRow UNLISTED = new ProgramRow(Json.object());
    /** An option, or a name in which a word begins with a sign or with a letter that is not ASCII. */
    private static final Pattern UNLIKE_A_NAME = Pattern.compile("(?:^| )[^\\w./~ ]| /");

    private static final Pattern LETTERS = Pattern.compile("-[a-zA-Z]++");

    enum FileAccess {
        NONE,
        READS,
        WRITES,
        READS_AND_WRITES,
        REMOVES;

        boolean reads() {
            return this == READS || this == READS_AND_WRITES;
        }

        boolean writes() {
            return this != NONE && this != READS;
        }
    }

    /**
     * In the sets of options, {@code *} stands for any option, or for none.
     *
     * @param scriptOptions if it has any, its first operand is a pattern or a script, unless one of these gives that
     * @param valued the options whose value is no file. Claude Code takes the value of any other for one
     * @param readsFolderWith the options with which it reads the current folder if it is given no file
     * @param neverComputed whether no rule covers it with an argument that is only known when it runs
     */
    private record ProgramRow(
            FileAccess access,
            Set<String> scriptOptions,
            Set<String> valued,
            Set<String> readsFolderWith,
            boolean pathsFirst,
            boolean acceptEdits,
            Set<String> neverAllowed,
            Predicate<String> neverInScript,
            boolean neverWithGlob,
            boolean neverComputed,
            boolean onlyExactRule) {
        ProgramRow(JsonNode row) {
            this(
                    FileAccess.valueOf(row.path("files").asText("NONE")),
                    BuiltIns.words(row.path("scriptOptions")),
                    BuiltIns.words(row.path("valued")),
                    BuiltIns.words(row.path("readsFolderWith")),
                    row.path("pathsFirst").asBoolean(),
                    row.path("acceptEdits").asBoolean(),
                    BuiltIns.words(row.path("neverAllowed")),
                    row.has("neverInScript")
                            ? Pattern.compile(row.path("neverInScript").asText())
                                    .asPredicate()
                            : text -> false,
                    row.path("neverWithGlob").asBoolean(),
                    row.path("neverComputed").asBoolean(),
                    row.path("onlyExactRule").asBoolean());
        }
    }

    /** The first word; empty if there is none. */
    final String name;

    final List<ShellWord> arguments;
    private final ProgramRow row;
    private final FileAccess access;

    Program(List<ShellWord> words) {
        Optional<CommandTable.Found<ProgramRow>> found = TABLE.find(words);
        name = words.isEmpty() ? "" : words.get(0).text();
        row = found.map(CommandTable.Found::row).orElse(UNLISTED);
        arguments =
                found.map(CommandTable.Found::arguments).orElse(words.subList(Math.min(1, words.size()), words.size()));
        access = name.equals("sed") && new SedCall(arguments).printsLines() ? FileAccess.READS : row.access();
    }

    FileAccess access() {
        return access;
    }

    /**
     * What it does with one of its {@link #files}. The last operand of {@code cp} and {@code mv} is only written.
     *
     * @param copiesOut whether it copies out of the working folders. Only then are its sources taken to be just read
     */
    FileAccess accessTo(ShellWord file, boolean copiesOut) {
        boolean copies = name.equals("cp") || name.equals("mv");
        if (copies
                && arguments.size() > 1
                && arguments.get(arguments.size() - 1).equals(file)) {
            return FileAccess.WRITES;
        }
        return copiesOut ? FileAccess.READS : access;
    }

    /** What acceptEdits makes of it. Empty if that mode does not know the program. */
    Optional<Allowance> asEdit() {
        if (name.equals("sed")) {
            return Optional.of(new SedCall(arguments).asEdit());
        }
        for (ShellWord word : arguments) {
            if (name.equals("touch") && UNLIKE_A_NAME.matcher(word.text()).find()) {
                return Optional.of(Allowance.none(
                        "acceptEdits takes touch only with plain names, and not with " + quote(word.raw())));
            }
        }
        return row.acceptEdits() ? Optional.of(Allowance.acceptedEdit()) : Optional.empty();
    }

    List<ShellWord> files() {
        if (row.access() == FileAccess.NONE) {
            return List.of();
        }
        List<ShellWord> files = row.pathsFirst() ? leadingPaths() : operands();
        boolean readsFolder = row.readsFolderWith().contains("*")
                || option(row.readsFolderWith()).isPresent();
        return files.isEmpty() && readsFolder ? List.of(ShellWord.literal(".", Span.at(0))) : files;
    }

    /** What keeps any rule with a star from covering it. */
    Optional<String> neverAllowed() {
        if (row.onlyExactRule()) {
            return Optional.of(quote(name) + ", which runs other commands");
        }
        return option(row.neverAllowed())
                .map(option -> name + " with " + quote(option))
                .or(() -> First.of(arguments, this::neverAllowedArgument));
    }

    private Optional<String> neverAllowedArgument(ShellWord word) {
        boolean never = (row.neverWithGlob() && word.hasGlob())
                || (row.neverComputed() && word.hasPart(part -> !part.isLiteral() && !UncheckedSyntax.spellsText(part)))
                || row.neverInScript().test(word.text());
        return never ? Optional.of(name + " with " + quote(word.raw())) : Optional.empty();
    }

    /** Whether it has options that make it run or write something, which xargs could add. */
    boolean hasDangerousOptions() {
        return row.pathsFirst() || name.equals("jq");
    }

    private List<ShellWord> operands() {
        List<ShellWord> operands = new ArrayList<>();
        boolean hasScript = !row.scriptOptions().isEmpty();
        boolean scriptFirst = hasScript && option(row.scriptOptions()).isEmpty();
        boolean options = true;
        for (int i = 0; i < arguments.size(); i++) {
            String text = arguments.get(i).text();
            if (!options || !text.startsWith("-") || text.equals("-")) {
                operands.add(arguments.get(i));
            } else {
                options = !text.equals("--");
                // After the pattern, Claude Code no longer tells the value of an option from a file.
                i += row.valued().contains(text) && (operands.isEmpty() || !hasScript) ? 1 : 0;
            }
        }
        boolean firstIsPattern = scriptFirst || (hasScript && isPatternBeforeOptions());
        return firstIsPattern && !operands.isEmpty() ? operands.subList(1, operands.size()) : operands;
    }

    private boolean isPatternBeforeOptions() {
        return !arguments.isEmpty() && !arguments.get(0).text().startsWith("-");
    }

    /** The starting points of {@code find}, and the files that it compares with. */
    private List<ShellWord> leadingPaths() {
        List<ShellWord> paths = new ArrayList<>();
        boolean leading = true;
        String previous = "";
        for (ShellWord word : arguments) {
            boolean linkOption = word.text().matches("-[HLP]");
            leading &= linkOption || !word.text().matches("(?s)[-(!].*");
            if ((leading && !linkOption) || previous.equals("-newer")) {
                paths.add(word);
            }
            previous = word.text();
        }
        return paths;
    }

    /** Finds {@code -o} also in {@code -ro}, and {@code --output} in {@code --output=file}. */
    private Optional<String> option(Set<String> options) {
        for (ShellWord word : arguments) {
            String text = word.text();
            if (text.equals("--") && !options.contains("*")) {
                break;
            } else if (text.startsWith("-") && options.stream().anyMatch(option -> gives(text, option))) {
                return Optional.of(text);
            }
        }
        return Optional.empty();
    }

    private static boolean gives(String argument, String option) {
        return option.length() == 2
                ? argument.indexOf(option.charAt(1)) > 0
                        && LETTERS.matcher(argument).matches()
                : option.equals("*") || argument.equals(option) || argument.startsWith(option + "=");
    }
}
