package dev.hookstudio.script.code;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.hookstudio.script.code.Code.Operator;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns Python into {@link Code}. */
public final class PythonTranslator {
    private final Set<String> shared;
    private final List<SyntaxNode> classes;

    public PythonTranslator(SyntaxNode root) {
        shared = root.tree()
                .filter(node -> node.is("global_statement") || node.is("nonlocal_statement"))
                .flatMap(node -> node.parts().stream())
                .map(SyntaxNode::text)
                .collect(Collectors.toSet());
        classes = root.parts(node -> node.is("class_definition"));
    }

    public Code of(SyntaxNode node) {
        Span span = node.span();
        return switch (node.type()) {
            case "" -> Code.NOTHING;
            case "module",
                    "block",
                    "expression_statement",
                    "parenthesized_expression",
                    "await",
                    "else_clause",
                    "finally_clause",
                    "with_statement",
                    "with_clause",
                    "with_item" -> new Code.Block(all(node.parts()), span);
            case "decorated_definition" -> decorated(node);
            case "slice" ->
                node.text().matches("0?:\\d")
                        ? Code.text(Operations.FIRST_ITEMS, span)
                        : new Code.Other(all(node.parts()), span);
            case "identifier" -> new Code.Name(node.text(), span);
            case "integer" -> Code.number(node);
            case "true", "false" -> new Code.Literal(BooleanNode.valueOf(node.is("true")), span);
            case "none" -> new Code.Literal(NullNode.getInstance(), span);
            case "string" -> string(node);
            case "concatenated_string" -> new Code.Joined(all(node.parts()), span);
            case "attribute" -> new Code.Member(of(node.get("object")), name(node.get("attribute")), span);
            case "subscript" -> new Code.Member(of(node.get("value")), of(node.get("subscript")), span);
            case "call" -> node.hasText("super()") ? of(node.get("function")) : call(node);
            case "dictionary" ->
                new Code.Mapping(node.parts().stream().map(this::entry).toList(), span);
            case "list", "tuple", "set", "expression_list", "pattern_list", "tuple_pattern" ->
                new Code.Sequence(all(node.parts()), span);
            case "function_definition" ->
                assign(
                        node.get("name"),
                        new Code.Lambda(all(node.get("parameters").parts()), of(node.get("body")), span));
            case "lambda" ->
                new Code.Lambda(all(node.get("parameters").parts()), new Code.Return(of(node.get("body")), span), span);
            case "class_definition" -> assign(node.get("name"), type(node));
            case "typed_parameter" -> of(node.part(0));
            case "default_parameter", "typed_default_parameter", "named_expression" ->
                assign(node.get("name"), of(node.get("value")));
            case "as_pattern" -> assign(node.get("alias").part(0), of(node.part(0)));
            case "assignment" -> assign(node.get("left"), of(node.get("right")));
            case "augmented_assignment" ->
                assign(node.get("left"), new Code.Joined(List.of(of(node.get("left")), of(node.get("right"))), span));
            case "binary_operator" ->
                node.has("+")
                        ? new Code.Joined(all(node.parts()), span)
                        : node.has("%") && node.part(0).is("string")
                                ? new Code.Call(
                                        new Code.Member(of(node.part(0)), Code.text("%", span), span),
                                        List.of(of(node.part(1))),
                                        Map.of(),
                                        span)
                                : new Code.Other(all(node.parts()), span);
            case "boolean_operator" ->
                new Code.Binary(
                        node.has("or") ? Operator.OR : Operator.AND, of(node.get("left")), of(node.get("right")), span);
            case "not_operator" -> new Code.Not(of(node.part(0)), span);
            case "comparison_operator" -> comparison(node);
            case "conditional_expression" -> new Code.If(of(node.part(1)), of(node.part(0)), of(node.part(2)), span);
            case "if_statement" -> conditional(node);
            case "for_statement" ->
                new Code.Loop(of(node.get("left")), of(node.get("right")), of(node.get("body")), span);
            case "while_statement" ->
                new Code.Loop(Code.NOTHING, of(node.get("condition")), of(node.get("body")), span);
            case "case_clause" -> new Code.Loop(Code.NOTHING, Code.NOTHING, of(node.get("consequence")), span);
            case "generator_expression", "list_comprehension", "set_comprehension", "dictionary_comprehension" ->
                new Code.Loop(
                        of(node.part(1).get("left")),
                        of(node.part(1).get("right")),
                        node.part(2).exists()
                                ? new Code.Other(List.of(of(node.part(2)), of(node.get("body"))), span)
                                : of(node.get("body")),
                        span);
            case "try_statement" -> attempt(node);
            case "return_statement" -> new Code.Return(of(node.part(0)), span);
            case "raise_statement", "break_statement", "continue_statement" -> new Code.Jump(of(node.part(0)), span);
            case "import_statement", "import_from_statement" -> imports(node);
            case "ERROR" -> Code.unreadCall(span);
            default -> new Code.Other(all(node.parts()), span);
        };
    }

    private List<Code> all(List<SyntaxNode> nodes) {
        return nodes.stream().map(this::of).toList();
    }

    /** A class is followed if it is plain, or its base is a plain class of this file. Any other base may add anything. */
    private Code type(SyntaxNode node) {
        Optional<SyntaxNode> base = classes.stream()
                .filter(other -> other.span().end() <= node.span().start()
                        && node.get("superclasses")
                                .hasText("(" + other.get("name").text() + ")"))
                .findFirst();
        SyntaxNode top = base.orElse(node);
        boolean foreignBase = !top.get("superclasses").text().matches("|\\((?:object|ABC|abc\\.ABC)?\\)");
        if (foreignBase || isDecorated(top) || isDecorated(node)) {
            return new Code.Import("", node.span());
        }
        return Code.factory("self", base.map(this::members).orElse(List.of()), members(node), "__init__", node.span());
    }

    private static boolean isDecorated(SyntaxNode type) {
        return type.get("body").parts().stream()
                .anyMatch(member -> member.is("decorated_definition")
                        && !member.part(0).text().endsWith("abstractmethod"));
    }

    private List<Code.Pair> members(SyntaxNode type) {
        List<Code.Pair> members = new ArrayList<>();
        for (SyntaxNode member : type.get("body").parts()) {
            if (member.is("function_definition")) {
                List<Code> parameters = all(member.get("parameters").parts(name -> !name.hasText("self")));
                members.add(new Code.Pair(
                        name(member.get("name")), new Code.Lambda(parameters, of(member.get("body")), member.span())));
            } else if (member.part(0).is("assignment")) {
                members.add(new Code.Pair(
                        name(member.part(0).get("left")), of(member.part(0).get("right"))));
            }
        }
        return members;
    }

    private Code decorated(SyntaxNode node) {
        SyntaxNode function = node.get("definition");
        Span span = function.span();
        if (function.is("class_definition")) {
            return assign(function.get("name"), new Code.Import("", span));
        }
        if (!node.part(0).text().contains("cache")) {
            return of(function);
        }
        // The body of a cached function runs only the first time.
        Code body = new Code.If(new Code.Other(List.of(), span), of(function.get("body")), Code.NOTHING, span);
        return assign(
                function.get("name"),
                new Code.Lambda(all(function.get("parameters").parts()), body, span));
    }

    private Code.Pair entry(SyntaxNode pair) {
        return new Code.Pair(of(pair.get("key")), of(pair.is("pair") ? pair.get("value") : pair.part(0)));
    }

    private static Code name(SyntaxNode node) {
        return Code.text(node.text(), node.span());
    }

    private Code assign(SyntaxNode target, Code value) {
        return new Code.Assign(
                of(target), value, !target.is("identifier") || !shared.contains(target.text()), target.span());
    }

    private Code string(SyntaxNode node) {
        String prefix = node.part(0).text().toLowerCase(Locale.ROOT);
        List<Code> parts = new ArrayList<>();
        for (SyntaxNode part : node.parts()) {
            if (part.is("string_content")) {
                String text =
                        prefix.contains("f") ? part.text().replace("{{", "{").replace("}}", "}") : part.text();
                parts.add(Code.text(prefix.contains("r") ? text : Code.unescaped(text), part.span()));
            } else if (part.is("interpolation")) {
                parts.add(of(part.part(0)));
            }
        }
        if (parts.size() == 1 && parts.get(0) instanceof Code.Literal) {
            return parts.get(0);
        }
        parts.add(Code.text("", node.span()));
        return new Code.Joined(parts, node.span());
    }

    private Code call(SyntaxNode node) {
        SyntaxNode list = node.get("arguments");
        List<Code> arguments = new ArrayList<>();
        Map<String, Code> named = new LinkedHashMap<>();
        for (SyntaxNode argument : list.is("argument_list") ? list.parts() : List.of(list)) {
            if (argument.is("keyword_argument")) {
                named.put(argument.get("name").text(), of(argument.get("value")));
            } else {
                arguments.add(of(argument));
            }
        }
        return new Code.Call(of(node.get("function")), arguments, named, node.span());
    }

    private Code comparison(SyntaxNode node) {
        String sign = node.get("operators").type();
        if (node.parts().size() != 2
                || !Set.of("==", "!=", "is", "is not", "in", "not in").contains(sign)) {
            return new Code.Other(all(node.parts()), node.span());
        }
        Code test = new Code.Binary(
                sign.endsWith("in") ? Operator.IN : Operator.EQUALS, of(node.part(0)), of(node.part(1)), node.span());
        return sign.equals("!=") || sign.contains("not") ? new Code.Not(test, node.span()) : test;
    }

    private Code conditional(SyntaxNode node) {
        List<SyntaxNode> clauses = new ArrayList<>(node.all("alternative"));
        clauses.add(0, node);
        Collections.reverse(clauses);
        Code rest = Code.NOTHING;
        for (SyntaxNode clause : clauses) {
            rest = clause.is("else_clause")
                    ? of(clause)
                    : new Code.If(of(clause.get("condition")), of(clause.get("consequence")), rest, clause.span());
        }
        return rest;
    }

    private Code attempt(SyntaxNode node) {
        Code code = of(node.get("body"));
        for (SyntaxNode clause : node.parts().stream().skip(1).toList()) {
            code = clause.is("except_clause")
                    ? new Code.Try(
                            code, of(clause.part(Math.max(0, clause.parts().size() - 1))), clause.span())
                    : new Code.Block(List.of(code, of(clause)), clause.span());
        }
        return code;
    }

    private Code imports(SyntaxNode node) {
        SyntaxNode from = node.get("module_name");
        List<Code> bindings = new ArrayList<>();
        for (SyntaxNode name : node.all("name")) {
            SyntaxNode written = name.is("aliased_import") ? name.get("name") : name;
            boolean head = !from.exists()
                    && !name.is("aliased_import")
                    && written.parts().size() > 1;
            Code value = from.exists()
                    ? new Code.Member(new Code.Import(from.text(), from.span()), name(written), name.span())
                    : head
                            ? new Code.Import(written.part(0).text(), Span.at(0))
                            : new Code.Import(written.text(), name.span());
            bindings.add(assign(name.is("aliased_import") ? name.get("alias") : written.part(0), value));
        }
        if (node.has("wildcard_import")) {
            bindings.add(Code.unreadCall(node.span()));
        }
        return new Code.Block(bindings, node.span());
    }
}
