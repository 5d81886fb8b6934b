package dev.hookstudio.script;

import dev.hookstudio.script.syntax.Grammars;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the statements of a bash or Python script, for line coverage. */
public final class Statements {
    private static final Set<String> WHOLE = Set.of(
            "command",
            "variable_assignment",
            "declaration_command",
            "unset_command",
            "test_command",
            "expression_statement",
            "return_statement",
            "raise_statement",
            "assert_statement",
            "delete_statement",
            "import_statement",
            "import_from_statement",
            "pass_statement",
            "break_statement",
            "continue_statement");

    /** The part of a compound statement that is evaluated first, by its role in the grammar. */
    private static final List<String> HEADS = List.of("condition", "value", "right", "subject");

    private static final Set<String> COMPOUND = Set.of(
            "if_statement", "elif_clause", "while_statement", "for_statement", "case_statement", "match_statement");

    private Statements() {}

    /** Empty for any other language, and for a text that does not parse. */
    public static List<Span> of(Path file, String text) {
        return ScriptLanguage.of("", file, text)
                .filter(language -> language == ScriptLanguage.BASH || language == ScriptLanguage.PYTHON)
                .flatMap(language -> Grammars.parse(language, text))
                .map(root -> within(root).toList())
                .orElse(List.of());
    }

    private static Stream<Span> within(SyntaxNode node) {
        if (WHOLE.contains(node.type())) {
            boolean docstring = node.is("expression_statement") && node.part(0).is("string");
            return docstring ? Stream.empty() : Stream.of(node.span());
        }
        Stream<Span> head = !COMPOUND.contains(node.type())
                ? Stream.empty()
                : HEADS.stream()
                        .map(node::get)
                        .filter(part -> part.exists() && within(part).findAny().isEmpty())
                        .limit(1)
                        .map(part -> node.span().through(part.span()));
        return Stream.concat(head, node.children().stream().flatMap(Statements::within));
    }
}
