package dev.hookstudio.permission;

import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.Wrapper;
import dev.hookstudio.text.FileNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The texts that Bash rules are held against. Each kind of rule sees through other quotes, wrappers and spacing. */
final class RuleTexts {
    private static final Pattern HARMLESS_VALUE = Pattern.compile("\\w++=[\\w./:-]++");
    private static final Pattern LOCALE_VALUE =
            Pattern.compile("\\w++=(C|POSIX|[a-z]{2}(_[A-Z]{2})?)(\\.(?i:utf-?8))?");

    private RuleTexts() {}

    /** Before and after each wrapper: unquoted, with the program's base name, and as written. */
    static Set<String> forDenyAndAsk(SimpleCommand command) {
        Set<String> forms = new LinkedHashSet<>();
        for (List<ShellWord> words : command.layers()) {
            if (!words.isEmpty()) {
                String plain = ShellWord.texts(words);
                String first = words.get(0).text();
                int folder = words.get(0).isAssignment()
                        ? 0
                        : first.length() - FileNames.baseName(first).length();
                forms.add(plain);
                forms.add(plain.substring(folder));
                forms.add(ShellWord.raws(words));
            }
        }
        return forms;
    }

    /** Before and after each assignment and wrapper that allow rules look through. */
    static Set<String> forAllow(SimpleCommand command) {
        Set<String> forms = new LinkedHashSet<>();
        List<List<ShellWord>> layers = ShellCommand.layers(command.written().words(), wrapper -> true);
        for (int i = 0; i < layers.size() && !layers.get(i).isEmpty(); i++) {
            List<ShellWord> layer = layers.get(i);
            if (i > 0 && !looksThrough(layers.get(i - 1), layer, i == 1)) {
                break;
            }
            // Quotes count in the arguments, but not in the program's name.
            String written = ShellWord.raws(layer);
            forms.add(written);
            forms.add(layer.get(0).text() + written.substring(layer.get(0).raw().length()));
        }
        return forms;
    }

    /** As written and, if it is only commands, evenly spaced. */
    static List<String> ofWholeLine(ShellLine line) {
        return line.constructs().isEmpty()
                ? both(line.text(), evenlySpaced(line, command -> command.span().of(line.text())))
                : List.of(line.text());
    }

    /**
     * As written, and without comments, redirections and the wrappers that allow rules see through. There are none if
     * anything but pipes joins its commands.
     */
    static List<String> ofPipeline(ShellLine line) {
        if (line.operators().stream().anyMatch(joiner -> !joiner.symbol().equals("|"))) {
            return List.of();
        }
        return both(line.text().strip(), evenlySpaced(line, command -> {
            List<List<ShellWord>> layers =
                    ShellCommand.layers(command.words(), wrapper -> wrapper.is(Wrapper.Quality.ALLOW_RULES));
            return ShellWord.raws(command.joinedBy().isEmpty() ? layers.get(layers.size() - 1) : command.words());
        }));
    }

    private static List<String> both(String one, String other) {
        return one.equals(other) ? List.of(one) : List.of(one, other);
    }

    /** The commands with their operators, spaced as people write them in a rule. */
    private static String evenlySpaced(ShellLine line, Function<ShellCommand, String> text) {
        var spaced = new StringBuilder();
        for (ShellCommand command : line.commands()) {
            if (!command.substituted()) {
                spaced.append(command.joinedBy().equals(";") ? "" : " ")
                        .append(command.joinedBy())
                        .append(' ')
                        .append(text.apply(command));
            }
        }
        return spaced.toString().strip();
    }

    private static boolean looksThrough(List<ShellWord> outer, List<ShellWord> inner, boolean first) {
        List<ShellWord> own = outer.subList(0, outer.size() - inner.size());
        if (own.get(0).isAssignment()) {
            return first && own.stream().allMatch(RuleTexts::isHarmlessBeforeCommand);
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
}
