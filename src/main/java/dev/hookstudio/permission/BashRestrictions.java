package dev.hookstudio.permission;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.Wrapper;
import dev.hookstudio.text.FileNames;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the deny or ask rule that matches a Bash line. */
final class BashRestrictions {
    private BashRestrictions() {}

    /** A rule that matches one of its commands, anywhere. */
    static Optional<PermissionRule> onCommand(BashLine line, RuleIndex rules) {
        return line.commands.stream()
                .flatMap(command -> command.layers().stream())
                .filter(words -> !words.isEmpty()
                        && (rules.hasRulesFor(words.get(0).text())
                                || rules.hasRulesFor(
                                        FileNames.baseName(words.get(0).text()))))
                .flatMap(BashRestrictions::spellings)
                .flatMap(form -> Stream.ofNullable(rules.command(form)))
                .findFirst();
    }

    /** A rule that matches all of a line that is one pipeline, or one command with its redirections. */
    static Optional<PermissionRule> onPipeline(BashLine line, RuleIndex rules) {
        boolean pipeline = line.shell.operators().stream()
                .allMatch(joiner -> joiner.symbol().equals("|"));
        return pipeline
                ? pipelines(line)
                        .flatMap(form -> Stream.ofNullable(rules.command(form)))
                        .findFirst()
                : Optional.empty();
    }

    /** A rule without a star that spells the line. */
    static Optional<PermissionRule> onExactLine(BashLine line, RuleIndex rules) {
        String text = line.shell.text();
        boolean onlyCommands = line.shell.constructs().isEmpty();
        return Stream.of(
                        text,
                        onlyCommands
                                ? evenlySpaced(line, command -> command.span().of(text))
                                : text)
                .flatMap(form -> Stream.ofNullable(rules.line(form)))
                .findFirst();
    }

    /** A deny rule for a path that the line reads or writes. */
    static Optional<PermissionRule> onFile(BashLine line, RuleIndex deny) {
        return line.files()
                .filter(file -> line.unchecked.isEmpty())
                .flatMap(file -> file.places().stream().flatMap(place -> {
                    boolean writes = file.access().writes() && !file.word().hasGlob();
                    return Stream.concat(
                            Stream.ofNullable(
                                    file.access().reads() ? deny.read(place, line.workingFolder, true) : null),
                            Stream.ofNullable(writes ? deny.edit(place, line.workingFolder, true) : null));
                }))
                .findFirst();
    }

    static Stream<String> spellings(List<ShellWord> words) {
        String plain = ShellWord.texts(words);
        String first = words.get(0).text();
        int folder = words.get(0).isAssignment()
                ? 0
                : first.length() - FileNames.baseName(first).length();
        return Stream.of(plain, plain.substring(folder), ShellWord.raws(words)).distinct();
    }

    /** The line as written, and without comments, redirections and the wrappers that allow rules see through. */
    private static Stream<String> pipelines(BashLine line) {
        return Stream.of(line.shell.text().strip(), evenlySpaced(line, command -> {
            List<List<ShellWord>> layers =
                    ShellCommand.layers(command.words(), wrapper -> wrapper.is(Wrapper.Quality.ALLOW_RULES));
            return ShellWord.raws(command.joinedBy().isEmpty() ? layers.get(layers.size() - 1) : command.words());
        }));
    }

    /** The commands with their operators, spaced as people write them in a rule. */
    private static String evenlySpaced(BashLine line, Function<ShellCommand, String> text) {
        return line.shell.commands().stream()
                .filter(command -> !command.substituted())
                .map(command ->
                        (command.joinedBy().equals(";") ? "" : " ") + command.joinedBy() + " " + text.apply(command))
                .collect(joining())
                .strip();
    }
}
