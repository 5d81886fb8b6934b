package dev.hookstudio.permission;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.match.CommandPattern;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How Claude Code classifies a program: a row of {@code built-ins.json}. */
final class Program {
    private static final Program UNLISTED = new Program(Json.object());
    private static final Map<String, Program> ALL = new HashMap<>();
    private static final Pattern PRINT_RANGE = Pattern.compile("(?:(?:\\d++|\\$)(?:,(?:\\d++|\\$))?+p;?+ *+)++");

    static {
        for (JsonNode row : BuiltIns.DATA.path("programs")) {
            var program = new Program(row);
            BuiltIns.words(row.path("names")).forEach(name -> ALL.put(name, program));
        }
    }

    /** Whether Claude Code takes a command for one that only reads. */
    enum ReadOnly {
        YES,
        NO,
        NOT_SEEN
    }

    /** Whether acceptEdits lets it write. */
    final boolean edit;

    final boolean removes;

    private final boolean readOnly;
    private final boolean reads;
    private final boolean writes;
    private final boolean reached;
    private final boolean noGlob;
    private final boolean pathsFirst;
    private final int mostOperands;
    private final String readsWith;
    /** Its first operand is a pattern or a script, unless one of these options gives that. */
    private final @Nullable Set<String> script;

    private final Set<String> valued;
    private final Set<String> paired;
    private final Set<String> unsafe;
    private final Set<String> neverAllowed;
    private final Set<String> inPlace;
    private final List<CommandPattern> forms;
    private final List<CommandPattern> unseen;

    private Program(JsonNode row) {
        edit = row.path("edit").asBoolean();
        removes = row.path("removes").asBoolean();
        readOnly = row.path("readOnly").asBoolean();
        reads = row.path("reads").asBoolean();
        writes = row.path("writes").asBoolean();
        reached = row.path("reached").asBoolean();
        noGlob = row.path("noGlob").asBoolean();
        pathsFirst = row.path("pathsFirst").asBoolean();
        mostOperands = row.path("mostOperands").asInt(Integer.MAX_VALUE);
        readsWith = row.path("readsWith").asText();
        script = row.has("script") ? BuiltIns.words(row.path("script")) : null;
        valued = BuiltIns.words(row.path("valued"));
        paired = BuiltIns.words(row.path("paired"));
        unsafe = BuiltIns.words(row.path("unsafe"));
        neverAllowed = BuiltIns.words(row.path("neverAllowed"));
        inPlace = BuiltIns.words(row.path("inPlace"));
        forms = Json.texts(row.path("forms")).stream().map(CommandPattern::of).toList();
        unseen = Json.texts(row.path("unseen")).stream().map(CommandPattern::of).toList();
    }

    static Program named(String name) {
        return ALL.getOrDefault(name, UNLISTED);
    }

    boolean reads(List<ShellWord> arguments) {
        return reads || hasReadingSubcommand(arguments);
    }

    boolean writes(List<ShellWord> arguments) {
        return writes || option(arguments, inPlace) != null;
    }

    /** Whether deny rules for paths are known to cover its file arguments. */
    boolean reached(List<ShellWord> arguments) {
        return reached || hasReadingSubcommand(arguments);
    }

    /** An option that no allow rule can cover, if the arguments have one. */
    @Nullable
    String neverAllowed(List<ShellWord> arguments) {
        return option(arguments, neverAllowed);
    }

    List<ShellWord> files(List<ShellWord> arguments) {
        if (!reads(arguments) && !writes) {
            return List.of();
        }
        List<ShellWord> operands = operands(arguments);
        boolean skipFirst = hasReadingSubcommand(arguments) || (script != null && option(arguments, script) == null);
        return skipFirst && !operands.isEmpty() ? operands.subList(1, operands.size()) : operands;
    }

    ReadOnly readOnly(List<ShellWord> arguments) {
        if (writes(arguments)
                || option(arguments, unsafe) != null
                || neverAllowed(arguments) != null
                || (noGlob && arguments.stream().anyMatch(word -> word.hasGlob()))) {
            return ReadOnly.NO;
        }
        if (readOnly) {
            return operands(arguments).size() > mostOperands ? ReadOnly.NOT_SEEN : ReadOnly.YES;
        }
        if (!inPlace.isEmpty()) {
            return streamEditor(arguments);
        }
        if (forms.isEmpty()) {
            return ReadOnly.NO;
        }
        String form = ShellWord.texts(arguments);
        return anyCovers(forms, form) ? ReadOnly.YES : anyCovers(unseen, form) ? ReadOnly.NOT_SEEN : ReadOnly.NO;
    }

    private ReadOnly streamEditor(List<ShellWord> arguments) {
        boolean quiet = option(arguments, Set.of("-n")) != null;
        List<ShellWord> operands = operands(arguments);
        if (quiet
                && !operands.isEmpty()
                && PRINT_RANGE.matcher(operands.get(0).text()).matches()) {
            return ReadOnly.YES;
        }
        return quiet || files(arguments).isEmpty() ? ReadOnly.NOT_SEEN : ReadOnly.NO;
    }

    private boolean hasReadingSubcommand(List<ShellWord> arguments) {
        return !readsWith.isEmpty()
                && !arguments.isEmpty()
                && arguments.get(0).text().equals(readsWith);
    }

    private List<ShellWord> operands(List<ShellWord> arguments) {
        List<ShellWord> operands = new ArrayList<>();
        boolean options = true;
        for (int i = 0; i < arguments.size(); i++) {
            String text = arguments.get(i).text();
            if (!options || !text.startsWith("-")) {
                operands.add(arguments.get(i));
            } else if (pathsFirst && (text.length() > 2 || !operands.isEmpty())) {
                break;
            } else {
                options = !text.equals("--");
                i += valued.contains(text) ? 1 : paired.contains(text) ? 2 : 0;
            }
        }
        return operands;
    }

    /** Finds {@code -o} also in {@code -ro} and {@code -ofile}, and {@code --output} in {@code --output=file}. */
    private static @Nullable String option(List<ShellWord> arguments, Set<String> options) {
        return arguments.stream()
                .flatMap(argument -> options.stream().filter(option -> gives(argument.text(), option)))
                .findFirst()
                .orElse(null);
    }

    private static boolean gives(String argument, String option) {
        return argument.startsWith("-")
                && (option.length() == 2
                        ? !argument.startsWith("--") && argument.indexOf(option.charAt(1)) > 0
                        : argument.equals(option) || argument.startsWith(option + "="));
    }

    private static boolean anyCovers(List<CommandPattern> patterns, String form) {
        return patterns.stream().anyMatch(pattern -> pattern.covers(form));
    }
}
