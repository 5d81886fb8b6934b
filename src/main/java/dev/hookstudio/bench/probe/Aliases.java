package dev.hookstudio.bench.probe;

import dev.hookstudio.text.Resources;
import java.util.List;
import java.util.stream.Stream;

/** The other names of a command, such as {@code npm i}, from aliases.txt. */
final class Aliases {
    private static final List<List<List<String>>> ROWS = Resources.rows(Aliases.class, "aliases.txt")
            .map(row -> Stream.of(row.split(" = ", -1))
                    .map(name -> List.of(name.split(" ", -1)))
                    .toList())
            .toList();

    private Aliases() {}

    /** The words under each name that their command has, the usual name first. Empty if it has only one. */
    static List<List<String>> of(List<String> words) {
        return ROWS.stream()
                .flatMap(names -> names.stream()
                        .filter(name -> name.equals(words.subList(0, Math.min(name.size(), words.size()))))
                        .limit(1)
                        .flatMap(used -> names.stream()
                                .map(name -> Stream.concat(
                                                name.stream(), words.stream().skip(used.size()))
                                        .toList())))
                .toList();
    }
}
