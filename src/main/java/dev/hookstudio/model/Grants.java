package dev.hookstudio.model;

import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What the user lets one project's handlers reach beyond the sandbox's defaults. */
public record Grants(boolean network, List<Path> readable, List<String> variables) {
    public static final Grants NONE = new Grants(false, List.of(), List.of());

    public Grants withNetwork() {
        return new Grants(true, readable, variables);
    }

    public Grants with(Withheld wanted) {
        return switch (wanted.resource()) {
            case NETWORK -> withNetwork();
            case ABILITY -> this;
            case PATH -> new Grants(network, plus(readable, Path.of(wanted.name())), variables);
            case VARIABLE -> new Grants(network, readable, plus(variables, wanted.name()));
        };
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).distinct().toList();
    }

    public String describe() {
        return (network ? "network" : "no network")
                + (readable.isEmpty() ? "" : ", " + Words.count(readable.size(), "more path"))
                + (variables.isEmpty() ? "" : ", " + Words.count(variables.size(), "more variable"));
    }
}
