package dev.hookstudio.script.code;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.hookstudio.script.code.Code.Operator;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns JavaScript and TypeScript into {@link Code}. */
public final class JavaScriptTranslator {
    private JavaScriptTranslator() {}

    public static Code of(SyntaxNode node) {
        Span span = node.span();
        return switch (node.type()) {
            case "", "type_alias_declaration", "interface_declaration", "type_annotation" -> Code.NOTHING;
            case "program", "statement_block" -> block(node);
            case "expression_statement",
                    "parenthesized_expression",
                    "await_expression",
                    "lexical_declaration",
                    "variable_declaration",
                    "else_clause",
                    "finally_clause",
                    "export_statement",
                    "template_substitution",
                    "sequence_expression" -> new Code.Block(all(node.parts()), span);
            case "as_expression", "non_null_expression", "satisfies_expression" -> of(node.part(0));
            case "identifier",
                    "this",
                    "super",
                    "shorthand_property_identifier",
                    "shorthand_property_identifier_pattern" -> new Code.Name(node.text(), span);
            case "number" -> Code.number(node);
            case "true", "false" -> new Code.Literal(BooleanNode.valueOf(node.is("true")), span);
            case "null" -> new Code.Literal(NullNode.getInstance(), span);
            case "string" -> string(node);
            case "regex" ->
                new Code.Call(
                        new Code.Name("RegExp", span),
                        List.of(Code.text(node.get("pattern").text(), span)),
                        Map.of(),
                        span);
            case "string_fragment", "escape_sequence" -> Code.text(Code.unescaped(node.text()), span);
            case "template_string" ->
                new Code.Joined(
                        Stream.concat(Stream.of(Code.text("", span)), all(node.parts()).stream())
                                .toList(),
                        span);
            case "member_expression" -> new Code.Member(of(node.get("object")), key(node.get("property")), span);
            case "subscript_expression" -> new Code.Member(of(node.get("object")), of(node.get("index")), span);
            case "call_expression", "new_expression" -> call(node);
            case "object", "object_pattern" ->
                new Code.Mapping(
                        node.parts().stream().map(JavaScriptTranslator::entry).toList(), span);
            case "array", "array_pattern" -> new Code.Sequence(items(node), span);
            case "function_declaration" -> new Code.Assign(of(node.get("name")), function(node), true, span);
            case "function_expression", "arrow_function", "method_definition" -> function(node);
            case "class_declaration" -> type(node, List.of());
            case "required_parameter", "optional_parameter" ->
                node.get("value").exists()
                        ? new Code.Assign(of(node.get("pattern")), of(node.get("value")), true, span)
                        : of(node.get("pattern"));
            case "variable_declarator" -> new Code.Assign(of(node.get("name")), of(node.get("value")), true, span);
            case "assignment_expression", "assignment_pattern", "object_assignment_pattern" ->
                new Code.Assign(of(node.get("left")), of(node.get("right")), false, span);
            case "augmented_assignment_expression" -> {
                List<Code> operands = all(node.parts());
                Code value = node.has("+=")
                        ? new Code.Joined(operands, span)
                        : node.has("??=") || node.has("||=")
                                ? new Code.Binary(Operator.OR, of(node.get("left")), of(node.get("right")), span)
                                : new Code.Other(operands, span);
                yield new Code.Assign(of(node.get("left")), value, false, span);
            }
            case "update_expression" -> new Code.Assign(of(node.part(0)), new Code.Other(List.of(), span), false, span);
            case "unary_expression" ->
                node.has("!") ? new Code.Not(of(node.part(0)), span) : new Code.Other(all(node.parts()), span);
            case "binary_expression" -> binary(node);
            case "if_statement", "ternary_expression" ->
                new Code.If(of(node.get("condition")), of(node.get("consequence")), of(node.get("alternative")), span);
            case "switch_statement" -> cases(node);
            case "for_in_statement" ->
                new Code.Loop(
                        of(node.get("left")),
                        node.has("of") ? of(node.get("right")) : new Code.Other(List.of(of(node.get("right"))), span),
                        of(node.get("body")),
                        span);
            case "for_statement", "while_statement", "do_statement" ->
                new Code.Loop(Code.NOTHING, Code.NOTHING, new Code.Block(all(node.parts()), span), span);
            case "try_statement" -> {
                Code attempt = new Code.Try(
                        of(node.get("body")), of(node.get("handler").get("body")), span);
                yield new Code.Block(List.of(attempt, of(node.get("finalizer"))), span);
            }
            case "return_statement" -> new Code.Return(of(node.part(0)), span);
            case "throw_statement", "continue_statement" -> new Code.Jump(of(node.part(0)), span);
            case "import_statement" -> imports(node);
            case "ERROR", "class" -> Code.unreadCall(span);
            default -> new Code.Other(all(node.parts()), span);
        };
    }

    private static List<Code> all(List<SyntaxNode> nodes) {
        return nodes.stream().map(JavaScriptTranslator::of).toList();
    }

    /** Moves function declarations to the top, as JavaScript does. */
    private static Code block(SyntaxNode node) {
        List<SyntaxNode> classes = node.parts(part -> part.is("class_declaration"));
        return new Code.Block(
                node.parts().stream()
                        .sorted(Comparator.comparing(
                                part -> !part.is("function_declaration") && !part.has("function_declaration")))
                        .map(part -> part.is("class_declaration") ? type(part, classes) : of(part))
                        .toList(),
                node.span());
    }

    /** With the holes of a pattern such as {@code [, , file]}. */
    private static List<Code> items(SyntaxNode array) {
        List<Code> items = new ArrayList<>();
        boolean filled = false;
        for (SyntaxNode child : array.children()) {
            if (child.named() || (child.is(",") && !filled)) {
                items.add(child.named() ? of(child) : Code.NOTHING);
            }
            filled = child.named();
        }
        return items;
    }

    private static Code string(SyntaxNode node) {
        Span inner = new Span(
                node.span().start() + 1,
                Math.max(node.span().start() + 1, node.span().end() - 1));
        return Code.text(Code.unescaped(inner.of(node.source())), inner);
    }

    private static Code key(SyntaxNode node) {
        return node.is("string") || node.is("computed_property_name") ? of(node) : Code.text(node.text(), node.span());
    }

    private static Code.Pair entry(SyntaxNode node) {
        return switch (node.type()) {
            case "pair", "pair_pattern" -> new Code.Pair(key(node.get("key")), of(node.get("value")));
            case "method_definition" -> new Code.Pair(key(node.get("name")), of(node));
            case "field_definition", "public_field_definition" ->
                new Code.Pair(key(node.get(node.is("field_definition") ? "property" : "name")), of(node.get("value")));
            case "object_assignment_pattern" -> new Code.Pair(key(node.get("left")), of(node));
            case "spread_element", "rest_pattern" -> new Code.Pair(Code.NOTHING, of(node.part(0)));
            default -> new Code.Pair(key(node), of(node));
        };
    }

    /**
     * A class is followed if it is plain, or its base is a plain class beside it. Any other base may add anything, and a
     * getter or a static member is reached otherwise.
     */
    private static Code type(SyntaxNode node, List<SyntaxNode> beside) {
        Span span = node.span();
        Optional<SyntaxNode> base = beside.stream()
                .filter(other -> node.parts().stream()
                        .anyMatch(part ->
                                part.hasText("extends " + other.get("name").text())))
                .findFirst();
        SyntaxNode top = base.orElse(node);
        boolean unread = top.has("class_heritage")
                || Stream.of(top, node)
                        .flatMap(type -> type.get("body").parts().stream())
                        .anyMatch(member -> member.has("static") || member.has("get"));
        Code type = unread
                ? new Code.Import("", span)
                : Code.factory(
                        "this",
                        base.map(JavaScriptTranslator::members).orElse(List.of()),
                        members(node),
                        "constructor",
                        span);
        return new Code.Assign(new Code.Name(node.get("name").text(), span), type, true, span);
    }

    private static List<Code.Pair> members(SyntaxNode type) {
        return type.get("body").parts().stream()
                .map(JavaScriptTranslator::entry)
                .toList();
    }

    private static Code function(SyntaxNode node) {
        SyntaxNode body = node.get("body");
        List<SyntaxNode> parameters = node.get("parameter").exists()
                ? node.all("parameter")
                : node.get("parameters").parts();
        Code code = body.is("statement_block") ? of(body) : new Code.Return(of(body), body.span());
        return new Code.Lambda(all(parameters), code, node.span());
    }

    private static Code call(SyntaxNode node) {
        SyntaxNode callee = node.get(node.is("new_expression") ? "constructor" : "function");
        SyntaxNode arguments = node.get("arguments");
        if (callee.hasText("require") || callee.is("import")) {
            return module(arguments.part(0));
        }
        Code function = callee.is("super")
                ? new Code.Member(of(callee), Code.text("constructor", callee.span()), callee.span())
                : of(callee);
        return new Code.Call(function, all(arguments.parts()), Map.of(), node.span());
    }

    private static Code module(SyntaxNode specifier) {
        String name = specifier.is("string") ? specifier.part(0).text() : "";
        return new Code.Import(name.startsWith("node:") ? name.substring("node:".length()) : name, specifier.span());
    }

    private static Code binary(SyntaxNode node) {
        Code left = of(node.get("left"));
        Code right = of(node.get("right"));
        Span span = node.span();
        return switch (node.get("operator").type()) {
            case "+" -> new Code.Joined(List.of(left, right), span);
            case "==", "===" -> new Code.Binary(Operator.EQUALS, left, right, span);
            case "!=", "!==" -> new Code.Not(new Code.Binary(Operator.EQUALS, left, right, span), span);
            case "&&" -> new Code.Binary(Operator.AND, left, right, span);
            case "||", "??" -> new Code.Binary(Operator.OR, left, right, span);
            default -> new Code.Other(List.of(left, right), span);
        };
    }

    /** An empty case falls through to the next. */
    private static Code cases(SyntaxNode node) {
        Code subject = new Code.Name("switch", node.span());
        List<SyntaxNode> cases = new ArrayList<>(node.get("body").parts());
        Collections.reverse(cases);
        Code rest = Code.NOTHING;
        Code body = Code.NOTHING;
        for (SyntaxNode one : cases) {
            body = one.all("body").isEmpty() ? body : new Code.Block(all(one.all("body")), one.span());
            SyntaxNode label = one.get("value");
            Code test = new Code.Binary(Operator.EQUALS, subject, of(label), label.span());
            rest = one.is("switch_default") && rest.equals(Code.NOTHING)
                    ? body
                    : new Code.If(test, body, rest, one.span());
        }
        return new Code.Block(
                List.of(new Code.Assign(subject, of(node.get("value")), true, node.span()), rest), node.span());
    }

    private static Code.Pair imported(SyntaxNode named) {
        return new Code.Pair(
                key(named.get("name")), of(named.get(named.get("alias").exists() ? "alias" : "name")));
    }

    private static Code imports(SyntaxNode node) {
        if (node.has("type")) {
            return Code.NOTHING;
        }
        Code module = module(node.get("source"));
        List<Code> bindings = new ArrayList<>(List.of(module));
        for (SyntaxNode clause : node.part(0).is("import_clause") ? node.part(0).parts() : List.<SyntaxNode>of()) {
            Code target = clause.is("named_imports")
                    ? new Code.Mapping(
                            clause.parts().stream()
                                    .map(JavaScriptTranslator::imported)
                                    .toList(),
                            clause.span())
                    : of(clause.is("namespace_import") ? clause.part(0) : clause);
            bindings.add(new Code.Assign(target, module, true, clause.span()));
        }
        return new Code.Block(bindings, node.span());
    }
}
