package dev.hookstudio.script.syntax;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringTokenizer;

/**
 * Finds syntax errors. The bash and TypeScript grammars also reject some valid code, so their errors need more
 * evidence.
 */
public final class SyntaxCheck {
    private static final Map<String, String> SHELL_PAIRS = Map.of("if", "fi", "do", "done", "case", "esac");

    private final List<SyntaxNode> errors = new ArrayList<>();
    private final List<SyntaxNode> tokens = new ArrayList<>();

    private SyntaxCheck() {}

    public static Optional<Span> firstError(ScriptLanguage language, SyntaxNode root) {
        var check = new SyntaxCheck();
        check.collect(root);
        if (language == ScriptLanguage.BASH) {
            return check.errors.isEmpty() ? Optional.empty() : check.shellError(root);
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

    /**
     * Reports an error only if the closing keyword is also missing from the raw text, since the grammar can misread
     * quotes.
     */
    private Optional<Span> shellError(SyntaxNode root) {
        List<String> unclosed = SHELL_PAIRS.keySet().stream()
                .filter(opener -> count(opener) > written(root, requireNonNull(SHELL_PAIRS.get(opener))))
                .toList();
        int from = errors.get(0).span().start();
        return unclosed.isEmpty()
                ? Optional.empty()
                : Optional.of(tokens.stream()
                        .filter(token ->
                                unclosed.contains(token.type()) && token.span().start() >= from)
                        .findFirst()
                        .map(SyntaxNode::span)
                        .orElse(Span.at(from)));
    }

    private static long written(SyntaxNode root, String keyword) {
        return Collections.list(new StringTokenizer(root.source(), " \t\r\n;&|()<>\"'`")).stream()
                .filter(keyword::equals)
                .count();
    }

    private long count(String keyword) {
        return tokens.stream().filter(token -> token.is(keyword)).count();
    }
}
