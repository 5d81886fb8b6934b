package dev.hookstudio.shell;

import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A simple command. The redirections of a loop or a group count as a command without words.
 *
 * @param words assignments, program and arguments, without keywords and redirections
 * @param joinedBy the operator before it; empty if it is the first of its list
 * @param substituted whether it stands inside a substitution
 * @param subshells where the subshells and substitutions around it start, outermost first
 */
public record ShellCommand(
        List<ShellWord> words,
        List<Redirection> redirections,
        Span span,
        String joinedBy,
        boolean substituted,
        List<Integer> subshells) {

    /**
     * The words from each point at which a command could be said to begin: all of them first, then what follows each
     * run of assignments and each wrapper. The last starts with the program, or is empty if there are only assignments.
     *
     * @param seen the wrappers to look through
     */
    public static List<List<ShellWord>> layers(List<ShellWord> words, Predicate<Wrapper> seen) {
        List<List<ShellWord>> layers = new ArrayList<>(List.of(words));
        List<ShellWord> rest = words;
        while (!rest.isEmpty() && layers.size() < Json.MAX_DEPTH) {
            int own = rest.get(0).isAssignment() ? assignments(rest) : wrapperWords(rest, seen);
            if (own == 0) {
                break;
            }
            rest = rest.subList(own, rest.size());
            layers.add(rest);
        }
        return layers;
    }

    /** How many assignments the words begin with. */
    public static int assignments(List<ShellWord> words) {
        int count = 0;
        while (count < words.size() && words.get(count).isAssignment()) {
            count++;
        }
        return count;
    }

    /** How many of the first words belong to a wrapper; 0 if there is none, or it starts nothing. */
    private static int wrapperWords(List<ShellWord> words, Predicate<Wrapper> seen) {
        return Wrapper.named(words.get(0).text())
                .filter(seen)
                .map(wrapper -> wrapper.ownWords(words, ShellWord::text))
                .filter(count -> count < words.size())
                .orElse(0);
    }

    /** The words from the program on, past assignments and all wrappers but launchers. */
    public List<ShellWord> unwrapped() {
        List<List<ShellWord>> layers = layers(words, wrapper -> !wrapper.is(Wrapper.Quality.LAUNCHER));
        return layers.get(layers.size() - 1);
    }

    /** The {@link #unwrapped} words without their quotes. */
    public List<String> texts() {
        return unwrapped().stream().map(ShellWord::text).toList();
    }

    public Stream<ShellWord> wordsAndTargets() {
        return Stream.concat(words.stream(), redirections.stream().map(Redirection::target));
    }

    /** Whether its input is the output of the command before it. */
    public boolean isPiped() {
        return joinedBy.equals("|") || joinedBy.equals("|&");
    }
}
