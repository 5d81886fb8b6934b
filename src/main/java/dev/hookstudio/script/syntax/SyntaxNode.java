package dev.hookstudio.script.syntax;

import dev.hookstudio.text.Span;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A node of a parsed text, copied out of native memory.
 *
 * @param role the grammar's name for its place in its parent; empty if it has none
 * @param named false for punctuation and keywords
 */
public record SyntaxNode(String type, String role, boolean named, Span span, String source, List<SyntaxNode> children) {
    private static final SyntaxNode ABSENT = new SyntaxNode("", "", false, Span.at(0), "", List.of());

    public String text() {
        return span.of(source);
    }

    public boolean is(String other) {
        return type.equals(other);
    }

    public boolean exists() {
        return !type.isEmpty();
    }

    /** Compares without copying a text that may be long. */
    public boolean hasText(String word) {
        return span.end() - span.start() == word.length() && source.startsWith(word, span.start());
    }

    /** The first child in that role. If there is none, a node for which {@link #exists} is false. */
    public SyntaxNode get(String wanted) {
        for (SyntaxNode child : children) {
            if (child.role.equals(wanted)) {
                return child;
            }
        }
        return ABSENT;
    }

    public List<SyntaxNode> all(String wanted) {
        return children.stream().filter(child -> child.role.equals(wanted)).toList();
    }

    /** The children without punctuation. */
    public List<SyntaxNode> parts() {
        return children.stream().filter(SyntaxNode::named).toList();
    }

    public boolean has(String childType) {
        return children.stream().anyMatch(child -> child.is(childType));
    }

    /** This node and all below it. */
    public Stream<SyntaxNode> tree() {
        return Stream.of(this).mapMulti(SyntaxNode::offer);
    }

    private void offer(Consumer<SyntaxNode> taker) {
        taker.accept(this);
        children.forEach(child -> child.offer(taker));
    }

    public SyntaxNode part(int index) {
        return children.stream()
                .filter(SyntaxNode::named)
                .skip(index)
                .findFirst()
                .orElse(ABSENT);
    }

    /** The {@link #parts} that pass a test. */
    public List<SyntaxNode> parts(Predicate<SyntaxNode> test) {
        return parts().stream().filter(test).toList();
    }
}
