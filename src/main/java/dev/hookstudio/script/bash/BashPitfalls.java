package dev.hookstudio.script.bash;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.syntax.SyntaxNode;
import java.util.List;
import java.util.Optional;

/** Finds shell syntax that often goes wrong: bash-only features and unquoted variables. */
final class BashPitfalls {
    private BashPitfalls() {}

    /** The name of the bash-only syntax that a node uses, if any. */
    static Optional<String> bashOnly(SyntaxNode node) {
        return Optional.ofNullable(
                switch (node.type()) {
                    case "test_command" ->
                        node.has("[[") ? "[[" : node.part(0).get("operator").is("==") ? "==" : null;
                    case "herestring_redirect" -> "<<<";
                    case "process_substitution" -> "<(…)";
                    case "array", "subscript" -> "arrays";
                    case "function_definition" -> node.has("function") ? "the word function" : null;
                    case "command_name" -> node.hasText("source") ? "source" : null;
                    case "expansion" ->
                        isOneOf(node.get("operator").type(), "/ // ^^ ,, :")
                                ? "${name" + node.get("operator").type() + "…}"
                                : null;
                    default -> null;
                });
    }

    /** The unquoted variable expansions in a word. */
    static List<SyntaxNode> unquoted(SyntaxNode word) {
        return switch (word.type()) {
            case "command_name", "concatenation" ->
                word.children().stream()
                        .flatMap(part -> unquoted(part).stream())
                        .toList();
            case "simple_expansion", "expansion" -> List.of(word);
            default -> List.of();
        };
    }
}
