package dev.hookstudio.script.code;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A common syntax tree for Python, JavaScript and TypeScript, with only what {@link CodeWalk} needs. */
public sealed interface Code {
    Code NOTHING = new Block(List.of(), Span.at(0));

    Span span();

    /** A string, a number, a truth value or null. */
    record Literal(JsonNode value, Span span) implements Code {}

    record Name(String name, Span span) implements Code {}

    record Member(Code of, Code key, Span span) implements Code {}

    record Call(Code callee, List<Code> arguments, Map<String, Code> named, Span span) implements Code {}

    /** Strings that are joined. */
    record Joined(List<Code> parts, Span span) implements Code {}

    /** An object literal or a destructuring pattern. A spread entry has {@link #NOTHING} as its key. */
    record Mapping(List<Pair> entries, Span span) implements Code {}

    record Pair(Code key, Code value) {}

    record Sequence(List<Code> items, Span span) implements Code {}

    /** A parameter with a default is an {@link Assign}. */
    record Lambda(List<Code> parameters, Code body, Span span) implements Code {}

    /**
     * An assignment.
     *
     * @param declares whether the name is local to the innermost function, hiding any outer one
     */
    record Assign(Code target, Code value, boolean declares, Span span) implements Code {}

    record Binary(Operator operator, Code left, Code right, Span span) implements Code {}

    enum Operator {
        EQUALS,
        IN,
        AND,
        OR
    }

    record Not(Code operand, Span span) implements Code {}

    record If(Code test, Code then, Code otherwise, Span span) implements Code {}

    record Loop(Code target, Code over, Code body, Span span) implements Code {}

    record Try(Code body, Code rescue, Span span) implements Code {}

    record Return(Code value, Span span) implements Code {}

    /** A throw, a break or a continue. */
    record Jump(Code value, Span span) implements Code {}

    record Import(String module, Span span) implements Code {}

    /** Statements; its value is that of the last. */
    record Block(List<Code> statements, Span span) implements Code {}

    /** Any other expression. Its value is unknown, but depends on its operands. */
    record Other(List<Code> operands, Span span) implements Code {}

    static Code text(String text, Span span) {
        return new Literal(TextNode.valueOf(text), span);
    }

    /** Stands for code that the walk does not follow, and that may therefore do anything. */
    static Code unreadCall(Span span) {
        return new Call(new Import("", span), List.of(), Map.of(), span);
    }

    /**
     * A class, as a function that makes an object of its members and then runs its constructor.
     *
     * @param self the name by which the methods know the object
     * @param inherited the members of its base, which the methods know as {@code super}
     */
    static Code factory(String self, List<Pair> inherited, List<Pair> own, String constructor, Span span) {
        List<Pair> members = Stream.concat(inherited.stream(), own.stream()).toList();
        Code object = new Name(self, span);
        Lambda start = members.stream()
                .filter(member -> member.key() instanceof Literal key
                        && key.value().asText().equals(constructor))
                .map(Pair::value)
                .filter(Lambda.class::isInstance)
                .map(Lambda.class::cast)
                .reduce((overridden, overriding) -> overriding)
                .orElse(new Lambda(List.of(), NOTHING, span));
        List<Code> steps = List.of(
                new Assign(new Name("super", span), new Mapping(inherited, span), true, span),
                new Assign(object, new Mapping(members, span), true, span),
                new Call(new Lambda(List.of(), start.body(), span), List.of(), Map.of(), span),
                new Return(object, span));
        return new Lambda(start.parameters(), new Block(steps, span), span);
    }

    static Code number(SyntaxNode node) {
        return node.text().matches("[0-9]{1,5}")
                ? new Literal(IntNode.valueOf(Integer.parseInt(node.text())), node.span())
                : new Other(List.of(), node.span());
    }

    /** Resolves the escapes that matter here: backslash, newline and quotes. */
    static String unescaped(String written) {
        return written.replace("\\\\", PartialText.GAP)
                .replace("\\n", "\n")
                .replace("\\\"", "\"")
                .replace("\\'", "'")
                .replace(PartialText.GAP, "\\");
    }
}
