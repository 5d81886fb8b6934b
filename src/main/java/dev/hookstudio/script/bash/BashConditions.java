package dev.hookstudio.script.bash;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FieldUses;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.util.List;
import java.util.stream.Stream;

/** Evaluates {@code [ ]}, {@code [[ ]]} and {@code case} patterns. */
record BashConditions(HandlerWalk walk, ControlFlow flow, BashState shell) {

    Condition test(SyntaxNode node) {
        String operator = node.get("operator").text();
        if (node.is("unary_expression") && isOneOf(operator, "-e -f -r -s -x")) {
            shell.scope.resolve(shell.words().value(node.part(1))).ifPresent(walk.files()::looksFor);
        }
        if (node.is("test_command") && node.has("[")) {
            node.part(0).parts().forEach(new BashSplitting(flow, shell)::noteWord);
        }
        return switch (node.type()) {
            case "test_command", "parenthesized_expression" -> test(node.part(0));
            case "unary_expression" ->
                switch (operator) {
                    case "!" -> {
                        // A missing file may well be what the code is looking for, so it does not count as an error.
                        Condition inner = test(node.part(0));
                        yield inner.known() == null ? inner : inner.negated();
                    }
                    case "-t" -> Condition.of(false);
                    case "-z" -> Condition.PRESENCE.negated();
                    default -> Condition.PRESENCE;
                };
            case "binary_expression" ->
                switch (operator) {
                    case "&&", "-a" -> test(node.get("left")).and(test(node.get("right")));
                    case "||", "-o" -> test(node.get("left")).or(test(node.get("right")));
                    case "=", "==" -> matches(node.get("left"), node.all("right"));
                    case "!=" -> matches(node.get("left"), node.all("right")).negated();
                    case "=~" ->
                        isQuoted(node.get("right"))
                                ? contains(node.get("left"), node.get("right"))
                                : matchesRegex(node.get("left"), node.get("right"));
                    default -> Condition.about(shell.words().value(node.get("left")));
                };
            default -> Condition.CHECK;
        };
    }

    /** One arm of a {@code case}. */
    Condition arm(SyntaxNode subject, SyntaxNode item) {
        return item.all("value").stream()
                .map(pattern -> pattern.hasText("*") ? Condition.of(true) : matches(subject, List.of(pattern)))
                .reduce(Condition::or)
                .orElse(Condition.CHECK);
    }

    private Condition matches(SyntaxNode subject, List<SyntaxNode> pattern) {
        if (pattern.isEmpty()) {
            return Condition.CHECK;
        }
        Span span =
                pattern.get(0).span().through(pattern.get(pattern.size() - 1).span());
        String written = span.of(subject.source());
        List<SyntaxNode> quoted = pattern.stream()
                .flatMap(SyntaxNode::tree)
                .filter(BashConditions::isQuoted)
                .toList();
        if (quoted.size() == 1 && written.equals("*" + quoted.get(0).text() + "*")) {
            return contains(subject, quoted.get(0));
        }
        boolean name = written.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '_' || c == '-');
        if (!name && (pattern.size() > 1 || !isQuoted(pattern.get(0)))) {
            new FieldUses(flow, shell.facts, span)
                    .matchesGlob(shell.words().value(subject), shell.words().pattern(written));
            return searches(subject);
        }
        String text = name ? written : shell.words().value(pattern.get(0));
        Condition equal = flow.valueUses().equal(shell.words().value(subject), text, shell.facts, span);
        if (equal.known() == null && (text.isEmpty() || text.equals("null"))) {
            return Condition.PRESENCE.negated();
        }
        boolean sure = Stream.of(subject, pattern.get(0))
                .flatMap(SyntaxNode::tree)
                .noneMatch(part -> part.is("variable_name") && shell.branchDependent.contains(part.text()));
        return sure || equal.known() == null ? equal : Condition.CHECK;
    }

    private Condition contains(SyntaxNode subject, SyntaxNode part) {
        return flow.valueUses()
                .contains(shell.words().value(subject), shell.words().value(part), shell.facts, part.span());
    }

    private Condition matchesRegex(SyntaxNode subject, SyntaxNode regex) {
        String text = shell.words().pattern(regex.text());
        new FieldUses(flow, shell.facts, regex.span())
                .matchesRegex(shell.words().value(subject), text);
        return searches(subject);
    }

    private Condition searches(SyntaxNode subject) {
        return flow.valueUses().contains(shell.words().value(subject), PartialText.GAP, shell.facts, subject.span());
    }

    private static boolean isQuoted(SyntaxNode node) {
        return node.is("string") || node.is("raw_string");
    }
}
