package dev.hookstudio.script.syntax;

import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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
        boolean certain = language != ScriptLanguage.TYPESCRIPT
                || check.count("{") + check.count("${") != check.count("}")
                || check.count("(") != check.count(")");
        return check.errors.stream()
                .findFirst()
                .filter(error -> certain)
                .or(() -> language == ScriptLanguage.PYTHON
                        ? root.tree().flatMap(SyntaxCheck::misindented).findFirst()
                        : Optional.empty())
                .map(error -> Span.at(error.span().start()));
    }

    /** Python's grammar accepts an empty block, and statements that do not line up. */
    private static Stream<SyntaxNode> misindented(SyntaxNode node) {
        if (!node.is("block") && !node.is("module")) {
            return Stream.empty();
        }
        List<SyntaxNode> statements = node.parts(part -> !part.is("line_continuation"));
        if (statements.isEmpty()) {
            return Stream.of(node).filter(empty -> empty.is("block"));
        }
        List<SyntaxNode> ownLine =
                statements.stream().filter(part -> indent(part) >= 0).toList();
        return ownLine.stream().filter(part -> indent(part) != indent(ownLine.get(0)));
    }

    /** -1 unless only blanks stand between the node and a line break before it. */
    private static int indent(SyntaxNode node) {
        int start = node.span().start();
        int at = start;
        while (at > 0 && " \t".indexOf(node.source().charAt(at - 1)) >= 0) {
            at--;
        }
        return at > 0 && node.source().charAt(at - 1) == '\n' ? start - at : -1;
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
