package dev.hookstudio.script.syntax;

import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds syntax errors. The bash and TypeScript grammars also reject some valid code, so their errors need more
 * evidence.
 */
public final class SyntaxCheck {
    private final List<SyntaxNode> errors = new ArrayList<>();
    private final List<SyntaxNode> tokens = new ArrayList<>();

    private SyntaxCheck() {}

    public static Optional<Span> firstError(ScriptLanguage language, SyntaxNode root) {
        var check = new SyntaxCheck();
        check.collect(root);
        if (language == ScriptLanguage.BASH) {
            return new ShellErrors(root, check.tokens).first(check.errors);
        }
        boolean certain =
                language != ScriptLanguage.TYPESCRIPT || check.count("{") + check.count("${") != check.count("}");
        return check.errors.stream()
                .findFirst()
                .filter(error -> certain)
                .map(error -> Span.at(error.span().start()));
    }

    private void collect(SyntaxNode node) {
        boolean oldPrint = node.is("print_statement") && !node.part(0).is("chevron");
        if (node.is("ERROR") || node.role().equals(Grammars.MISSING) || oldPrint) {
            errors.add(node);
        }
        if (node.children().isEmpty() && !node.role().equals(Grammars.MISSING)) {
            tokens.add(node);
        }
        node.children().forEach(this::collect);
    }

    private long count(String keyword) {
        return tokens.stream().filter(token -> token.is(keyword)).count();
    }
}
