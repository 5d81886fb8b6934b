package dev.hookstudio.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** The path from a document's root to a value: keys and list indexes. */
public record Pointer(List<Object> steps) {
    public static final Pointer ROOT = new Pointer(List.of());

    public static Pointer of(Object... steps) {
        return new Pointer(List.of(steps));
    }

    public Pointer then(Object... more) {
        return new Pointer(Stream.concat(steps.stream(), Stream.of(more)).toList());
    }

    public Pointer parent() {
        return new Pointer(List.copyOf(steps.subList(0, steps.size() - 1)));
    }

    public Object last() {
        return steps.get(steps.size() - 1);
    }

    public boolean isRoot() {
        return steps.isEmpty();
    }

    @Override
    public String toString() {
        return steps.stream().map(String::valueOf).collect(joining("/"));
    }
}
