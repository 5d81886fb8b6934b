package dev.hookstudio.bench.probe;

import dev.hookstudio.text.FileNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A command split into options and operands with the help of programs.json, so that it can be spelt in other ways.
 *
 * @param head the words from the program up to its subcommand, if it has one
 * @param rest each operand, and each option together with its value
 */
record ProgramCall(List<String> head, List<List<String>> rest, ProgramFacts known) {
    private static final int MAX_MOVED = 4;

    /** Parses a command's words. The first is the program. */
    static ProgramCall of(List<String> words) {
        String name = FileNames.baseName(words.get(0));
        ProgramFacts program = ProgramFacts.of(name);
        int end = 1;
        if (program.text("first").isPresent()) {
            while (end < words.size() && isOption(words.get(end))) {
                end += program.listed("valued").contains(words.get(end)) ? 2 : 1;
            }
            end = Math.min(end + 1, words.size());
        }
        ProgramFacts known = ProgramFacts.of(name + " " + words.get(end - 1), name);
        var bare = new ProgramCall(words.subList(0, end), List.of(), known);
        List<List<String>> rest = new ArrayList<>();
        for (int at = end; at < words.size(); at += rest.get(rest.size() - 1).size()) {
            int length = words.get(at).equals("--") ? words.size() : bare.takesValue(words.get(at)) ? 2 : 1;
            rest.add(words.subList(at, Math.min(at + length, words.size())));
        }
        return new ProgramCall(bare.head, rest, known);
    }

    List<String> words() {
        return Stream.concat(head.stream(), rest.stream().flatMap(List::stream)).toList();
    }

    String text() {
        return String.join(" ", words());
    }

    List<String> operands() {
        return rest.stream()
                .map(part -> part.get(0))
                .filter(word -> !isOption(word))
                .toList();
    }

    boolean hasAny(List<String> options) {
        return rest.stream().anyMatch(part -> options.contains(part.get(0)));
    }

    /** A form that is equal for all spellings of this call, with or without global options. */
    String canonical() {
        List<String> harmless = Stream.concat(known.text("harmless").stream(), addedOption().stream())
                .toList();
        ProgramCall named = apart().renamed(names -> names.get(0));
        Stream<List<String>> options = named.rest.stream()
                .filter(part -> isOption(part.get(0)) && !harmless.contains(part.get(0)))
                .sorted(Comparator.comparing(List::toString));
        Stream<List<String>> operands = named.rest.stream().filter(part -> !isOption(part.get(0)));
        List<String> command =
                Stream.of(head.get(0), head.get(head.size() - 1)).distinct().toList();
        List<String> words =
                new ProgramCall(command, Stream.concat(options, operands).toList(), known).words();
        return String.join(" ", Aliases.of(words).stream().findFirst().orElse(words));
    }

    /** This call with each known global option before the subcommand. */
    List<ProgramCall> withGlobalOptions() {
        return head.size() < 2
                ? List.of()
                : known.listed("first").stream()
                        .map(option -> new ProgramCall(replaceFirst(head, head.get(0), option), rest, known))
                        .toList();
    }

    /** Other spellings of the options, each with a description. Some may equal this call. */
    List<Map.Entry<String, ProgramCall>> respellings() {
        ProgramCall apart = apart();
        List<Map.Entry<String, ProgramCall>> all = new ArrayList<>(List.of(
                Map.entry("options apart", apart),
                Map.entry("options joined", apart.joined()),
                Map.entry("options in another order", apart.reversed()),
                Map.entry("options joined in another order", apart.reversed().joined()),
                Map.entry("short options", apart.renamed(names -> names.get(0))),
                Map.entry(
                        "short options joined",
                        apart.renamed(names -> names.get(0)).joined()),
                Map.entry("another short option", apart.renamed(names -> names.get(names.size() - 2))),
                Map.entry("long options", apart.renamed(names -> names.get(names.size() - 1)))));
        if (known.isKnown() && !known.is("ordered")) {
            all.add(Map.entry("options last", sorted(true)));
            all.add(Map.entry("options first", sorted(false)));
        }
        if (takesOptionsLast()) {
            for (ProgramCall named : List.of(apart, apart.renamed(names -> names.get(0)))) {
                IntStream.range(0, named.rest.size())
                        .filter(named::standsAlone)
                        .limit(MAX_MOVED)
                        .forEach(at -> all.add(Map.entry("an option in last place", named.withLast(at))));
            }
        }
        known.text("harmless").ifPresent(flag -> {
            all.add(Map.entry("another option first", withFirstOption(flag)));
            all.add(Map.entry(
                    "joined to another option",
                    apart.renamed(names -> names.get(0)).withFirstOption(flag).joined()));
        });
        return all;
    }

    /** Calls that do all that this one does, with one more argument. */
    List<Map.Entry<String, ProgramCall>> withMoreArguments() {
        List<Map.Entry<String, ProgramCall>> all = new ArrayList<>();
        if (!takesOptionsLast()) {
            return all;
        }
        addedOption().ifPresent(option -> all.add(Map.entry("another option last", inserted(rest.size(), option))));
        if (!operands().isEmpty()) {
            int first = rest.indexOf(List.of(operands().get(0)));
            known.text("another").ifPresent(operand -> {
                all.add(Map.entry("another operand first", inserted(first, operand)));
                all.add(Map.entry("another operand last", inserted(rest.size(), operand)));
            });
        }
        return all;
    }

    ProgramCall apart() {
        return with(rest.stream().flatMap(part -> isCluster(part.get(0)) ? splitCluster(part) : Stream.of(part)));
    }

    /** Turns {@code -am text} into {@code -a} and {@code -m text}: a value belongs to the last letter. */
    private static Stream<List<String>> splitCluster(List<String> part) {
        String letters = part.get(0).substring(1);
        return IntStream.range(0, letters.length())
                .mapToObj(at -> replaceFirst(at == letters.length() - 1 ? part : List.of(), "-" + letters.charAt(at)));
    }

    private ProgramCall joined() {
        List<List<String>> parts = new ArrayList<>();
        for (int at = 0; at < rest.size(); at++) {
            // Only the last of the joined letters can have a value.
            if (at > 0 && isLetter(at) && isLetter(at - 1) && rest.get(at - 1).size() == 1) {
                String letters = parts.remove(parts.size() - 1).get(0);
                parts.add(
                        replaceFirst(rest.get(at), letters + rest.get(at).get(0).substring(1)));
            } else {
                parts.add(rest.get(at));
            }
        }
        return with(parts.stream());
    }

    /** Reverses the order of the options that can safely be moved. */
    private ProgramCall reversed() {
        Deque<List<String>> movable = new ArrayDeque<>();
        IntStream.range(0, rest.size()).filter(this::standsAlone).forEach(at -> movable.push(rest.get(at)));
        return known.is("ordered")
                ? this
                : with(IntStream.range(0, rest.size()).mapToObj(at -> standsAlone(at) ? movable.pop() : rest.get(at)));
    }

    private ProgramCall renamed(Function<List<String>, String> choice) {
        List<List<String>> synonyms = known.listed("same").stream()
                .map(names -> List.of(names.split(" ", -1)))
                .toList();
        return with(rest.stream()
                .map(part -> synonyms.stream()
                        .filter(names -> names.contains(part.get(0)))
                        .findFirst()
                        .map(names -> replaceFirst(part, choice.apply(names)))
                        .orElse(part)));
    }

    /** What follows {@code --} stays last. */
    private ProgramCall sorted(boolean optionsLast) {
        return with(rest.stream()
                .sorted(Comparator.comparingInt(
                        part -> part.get(0).equals("--") ? 2 : isOption(part.get(0)) == optionsLast ? 1 : 0)));
    }

    private ProgramCall withFirstOption(String flag) {
        return with(Stream.concat(Stream.of(List.of(flag)), rest.stream().filter(part -> !part.equals(List.of(flag)))));
    }

    private ProgramCall withLast(int at) {
        List<List<String>> parts = new ArrayList<>(rest);
        parts.add(parts.remove(at));
        return with(parts.stream());
    }

    private ProgramCall inserted(int at, String word) {
        List<List<String>> parts = new ArrayList<>(rest);
        parts.add(at, List.of(word));
        return with(parts.stream());
    }

    private boolean takesOptionsLast() {
        return !known.is("ordered") && !hasAny(List.of("--"));
    }

    private Optional<String> addedOption() {
        return known.text("harmless")
                .or(() -> known.text("added"))
                .or(() -> ProgramFacts.USUAL.text("added"))
                .filter(option -> !option.isEmpty());
    }

    ProgramCall with(Stream<List<String>> parts) {
        return new ProgramCall(head, parts.toList(), known);
    }

    /** The word after an unknown program's option may be its value. */
    private boolean standsAlone(int at) {
        return isOption(rest.get(at).get(0))
                && (known.isKnown()
                        || ProgramFacts.USUAL
                                .listed("flags")
                                .contains(rest.get(at).get(0))
                        || at + 1 == rest.size()
                        || isOption(rest.get(at + 1).get(0)));
    }

    private boolean isLetter(int at) {
        return !known.is("oneDash") && rest.get(at).get(0).matches("-[a-zA-Z]");
    }

    /** An unknown program's longer words are more likely names, such as {@code -force}. */
    private boolean isCluster(String word) {
        return !known.is("oneDash")
                && word.matches(known.isKnown() ? "-[a-zA-Z]{2,6}" : "-[a-zA-Z]{2,3}")
                && word.substring(1, word.length() - 1)
                        .chars()
                        .noneMatch(letter -> known.listed("valued").contains("-" + (char) letter));
    }

    private boolean takesValue(String word) {
        return known.listed("valued").contains(isCluster(word) ? "-" + word.charAt(word.length() - 1) : word);
    }

    static boolean isOption(String word) {
        return word.startsWith("-") && !word.equals("-") && !word.equals("--");
    }

    private static List<String> replaceFirst(List<String> words, String... replacement) {
        return Stream.concat(Stream.of(replacement), words.stream().skip(1)).toList();
    }
}
