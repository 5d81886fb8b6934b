package dev.hookstudio.shell;

import dev.hookstudio.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A command line, taken apart. Every span is a place in {@link #text}.
 *
 * @param commands the simple commands at any depth, in the order in which they run: a substitution before its command
 * @param otherWords the words of no command: the head of a {@code for} or {@code case}, patterns, a function's name
 * @param operators what joins the commands, at any depth
 * @param constructs all syntax beyond simple commands and their operators
 */
public record ShellLine(
        String text,
        List<ShellCommand> commands,
        List<ShellWord> otherWords,
        List<Joiner> operators,
        List<HereDocument> hereDocuments,
        List<Construct> constructs) {

    /**
     * An operator between commands.
     *
     * @param symbol one of {@code && || ; | |& & ;;}, or a newline that ends a command
     * @param nested whether it stands inside brackets, a loop, an {@code if} or a {@code case}
     */
    public record Joiner(String symbol, Span span, boolean nested) {}

    /**
     * The text that a {@code <<} feeds to its command.
     *
     * @param body the lines between the command and the closing marker
     * @param expansions the variables and substitutions in the body; none if the marker is quoted
     */
    public record HereDocument(ShellWord marker, Span body, List<WordPart> expansions) {}

    /** Never fails: whatever is left open runs to the end, and is noted as {@link Construct.Feature#UNCLOSED}. */
    public static ShellLine read(String text) {
        return new LineReader(text).read();
    }

    public Optional<Construct> first(Construct.Feature feature) {
        for (Construct construct : constructs) {
            if (construct.feature() == feature) {
                return Optional.of(construct);
            }
        }
        return Optional.empty();
    }

    public boolean has(Construct.Feature feature) {
        return first(feature).isPresent();
    }

    /** Every word, with the targets of redirections. A word that holds a substitution overlaps the words inside it. */
    public Stream<ShellWord> words() {
        return Stream.concat(commands.stream().flatMap(ShellCommand::wordsAndTargets), otherWords.stream());
    }

    /** The commands that lie within a span, such as that of a substitution. */
    public List<ShellCommand> commandsIn(Span span) {
        return commands.stream()
                .filter(command ->
                        span.start() < command.span().start() && command.span().end() <= span.end())
                .toList();
    }
}
