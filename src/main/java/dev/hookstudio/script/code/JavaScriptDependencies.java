package dev.hookstudio.script.code;

import static dev.hookstudio.script.flow.PartialText.GAP;
import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.script.syntax.SyntaxNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the modules that JavaScript or TypeScript loads, and the environment variables that it reads. */
public final class JavaScriptDependencies extends DependencyFinder {
    private static final String ENVIRONMENTS = "process.env Bun.env bun.env import.meta.env globalThis.process.env";
    private static final List<String> ENDINGS =
            List.of("", ".js", ".ts", ".mjs", ".cjs", ".json", "/index.js", "/index.ts");

    public JavaScriptDependencies(HandlerWalk walk, FactCollector facts, ProcessScope scope, String self) {
        super(walk, facts, scope, self);
    }

    @Override
    public void visit(SyntaxNode node) {
        switch (node.type()) {
            case "import_statement" -> imports(node);
            case "export_statement" -> {
                if (node.get("source").exists()) {
                    imports(node);
                } else {
                    children(node);
                }
            }
            case "function_declaration", "function_expression", "arrow_function", "method_definition" -> function(node);
            case "for_in_statement", "augmented_assignment_expression" -> {
                forget(node.get("left"));
                children(node);
            }
            case "variable_declarator" -> binding(node.get("name"), node.get("value"));
            case "assignment_expression", "assignment_pattern" -> binding(node.get("left"), node.get("right"));
            case "call_expression" -> call(node);
            case "pair" -> {
                if (!node.get("key").hasText("env") || !passesEnvironment(node.get("value"))) {
                    children(node);
                }
            }
            case "if_statement", "try_statement", "ternary_expression" -> optionalChildren(node);
            case "binary_expression" -> {
                if (node.get("operator").is("in") && isEnvironment(node.get("right"))) {
                    facts.reads(value(node.get("left")), node.span(), local);
                } else {
                    children(node);
                }
            }
            case "member_expression", "subscript_expression", "identifier" -> {
                if (isEnvironment(node.get("object"))) {
                    facts.reads(key(node), node.span(), local);
                } else if (isEnvironment(node)) {
                    facts.reads(GAP, node.span(), local);
                } else {
                    children(node);
                }
            }
            default -> children(node);
        }
    }

    @Override
    void forget(SyntaxNode name) {
        if (name.is("identifier")) {
            constants.put(name.text(), GAP);
            aliases.remove(name.text());
        }
    }

    private void binding(SyntaxNode target, SyntaxNode value) {
        if (target.is("identifier") && passesEnvironment(value)) {
            remember(target, GAP);
            aliases.put(target.text(), "process.env");
            return;
        }
        String origin = dotted(value);
        if (target.is("object_pattern")) {
            destructure(target, origin);
        } else if (target.is("identifier")) {
            remember(target, value(value));
        }
        if (!isEnvironment(value) || !target.is("object_pattern")) {
            visit(value);
        }
        if (target.is("identifier")) {
            aliases.put(target.text(), PartialText.bounded(origin));
        } else if (isEnvironment(target.get("object"))) {
            local.assign(key(target), value(value));
        }
    }

    private void destructure(SyntaxNode pattern, String origin) {
        for (SyntaxNode part : pattern.parts()) {
            SyntaxNode key = part.is("pair_pattern")
                    ? part.get("key")
                    : part.is("object_assignment_pattern") ? part.get("left") : part;
            String name = key.is("property_identifier") || key.is("shorthand_property_identifier_pattern")
                    ? key.text()
                    : value(key);
            SyntaxNode target = part.is("pair_pattern") ? part.get("value") : key;
            visit(part.get("right"));
            if (isOneOf(origin, ENVIRONMENTS)) {
                facts.reads(name, key.span(), local);
            } else if (target.is("object_pattern")) {
                destructure(target, origin + "." + name);
            } else {
                aliases.put(target.text(), PartialText.bounded(origin + "." + name));
            }
        }
    }

    private void call(SyntaxNode node) {
        SyntaxNode arguments = node.get("arguments");
        switch (dotted(node.get("function"))) {
            case "require", "import" -> load(arguments.part(0));
            case "Deno.env.get", "Deno.env.has", "process.env.hasOwnProperty" ->
                facts.reads(value(arguments.part(0)), node.span(), local);
            case "fs.readFileSync" -> readsFile(value(arguments.part(0)), arguments.part(0));
            case "Deno.env.set" -> local.assign(value(arguments.part(0)), value(arguments.part(1)));
            case "Deno.env.toObject" -> facts.reads(GAP, node.span(), local);
            default -> visit(node.get("function"));
        }
        visit(arguments);
    }

    private void imports(SyntaxNode node) {
        if (node.has("type")) {
            return;
        }
        SyntaxNode source =
                node.part(0).is("import_require_clause") ? node.part(0).get("source") : node.get("source");
        load(source);
        String module = moduleName(source);
        for (SyntaxNode clause : node.part(0).parts()) {
            if (clause.is("named_imports")) {
                clause.parts()
                        .forEach(named -> aliases.put(
                                (named.get("alias").exists() ? named.get("alias") : named.get("name")).text(),
                                module + "." + named.get("name").text()));
            } else {
                aliases.put((clause.is("namespace_import") ? clause.part(0) : clause).text(), module);
            }
        }
    }

    private String moduleName(SyntaxNode specifier) {
        String name = value(specifier);
        return name.startsWith("node:") ? name.substring("node:".length()) : name;
    }

    private void load(SyntaxNode specifier) {
        String name = value(specifier);
        if (Stream.of("./", "../", "/", GAP).noneMatch(name::startsWith)) {
            return;
        }
        String path = PartialText.joined(List.of(facts.file() == null ? "." : PartialText.parent(self), name));
        // TypeScript names a module by the file that it would be compiled to.
        Stream<String> typed =
                path.endsWith("js") ? Stream.of(path.substring(0, path.length() - 2) + "ts") : Stream.empty();
        Optional<Path> found = Stream.concat(ENDINGS.stream().map(ending -> path + ending), typed)
                .flatMap(file -> scope.resolve(file).stream())
                .filter(walk.files()::has)
                .findFirst();
        Optional<Path> file = found.or(() -> ScriptLanguage.ofName(path).flatMap(language -> scope.resolve(path)));
        facts.add(specifier.span(), at -> new ScriptFact.LoadsFile(file.orElse(null), at));
        if (found.isPresent()) {
            walk.imports(facts, specifier.span(), found.get());
            ScriptLanguage.ofName(found.get().toString())
                    .ifPresent(language -> walk.load(found.get(), language, scope));
        } else if (optional == 0 && local.equals(scope) && walk.flow().reach().isOutsideBranches()) {
            scope.resolve(path)
                    .ifPresent(missing ->
                            walk.flow().note(facts, specifier.span(), at -> new ScriptFact.NeedsFile(missing, at)));
        }
    }

    /** Whether this is the environment or a copy of it, which reads no variable yet. If so, the rest of it is visited. */
    private boolean passesEnvironment(SyntaxNode node) {
        if (node.is("object")
                && node.part(0).is("spread_element")
                && isEnvironment(node.part(0).part(0))) {
            node.parts().stream().skip(1).forEach(this::visit);
            return true;
        }
        return isEnvironment(node);
    }

    private boolean isEnvironment(SyntaxNode node) {
        return isOneOf(dotted(node), ENVIRONMENTS);
    }

    private String key(SyntaxNode access) {
        return access.is("member_expression") ? access.get("property").text() : value(access.get("index"));
    }

    /**
     * The dotted name of an identifier, member or required module. It starts with a dot if its base is any other
     * expression.
     */
    private String dotted(SyntaxNode node) {
        return switch (node.type()) {
            case "identifier" -> node.hasText("require") ? "require" : aliases.getOrDefault(node.text(), node.text());
            case "import", "meta_property" -> node.text();
            case "member_expression" ->
                dotted(node.get("object")) + "." + node.get("property").text();
            case "parenthesized_expression", "as_expression", "non_null_expression" -> dotted(node.part(0));
            case "call_expression" ->
                node.get("function").hasText("require")
                                && node.get("arguments").part(0).is("string")
                        ? moduleName(node.get("arguments").part(0))
                        : "";
            default -> "";
        };
    }

    /** Evaluates a string or path expression, with gaps for what is unknown. */
    private String value(SyntaxNode node) {
        return PartialText.bounded(
                switch (node.type()) {
                    case "string", "template_string" ->
                        node.parts().stream().map(this::value).collect(Collectors.joining());
                    case "string_fragment" -> node.text();
                    case "template_substitution", "parenthesized_expression", "as_expression", "non_null_expression" ->
                        value(node.part(0));
                    case "identifier" ->
                        switch (node.text()) {
                            case "__dirname" -> PartialText.parent(self);
                            case "__filename" -> self;
                            default -> constants.getOrDefault(node.text(), GAP);
                        };
                    case "member_expression", "subscript_expression" ->
                        switch (dotted(node)) {
                            case "import.meta.dirname", "import.meta.dir" -> PartialText.parent(self);
                            default -> isEnvironment(node.get("object")) ? local.value(key(node)) : GAP;
                        };
                    case "binary_expression" ->
                        switch (node.get("operator").type()) {
                            case "+" -> value(node.get("left")) + value(node.get("right"));
                            case "||", "??" ->
                                Optional.of(value(node.get("left")))
                                        .filter(left -> !left.isEmpty())
                                        .orElse(GAP);
                            default -> GAP;
                        };
                    case "new_expression" ->
                        node.get("constructor").hasText("URL")
                                        && node.get("arguments").part(1).hasText("import.meta.url")
                                ? PartialText.parent(self) + "/"
                                        + value(node.get("arguments").part(0))
                                : GAP;
                    case "call_expression" -> returned(node.get("function"), node.get("arguments"));
                    default -> GAP;
                });
    }

    private String returned(SyntaxNode function, SyntaxNode arguments) {
        return switch (dotted(function)) {
            case "path.join" -> arguments.parts().stream().map(this::value).collect(Collectors.joining("/"));
            case "path.resolve" ->
                scope.absolute(PartialText.joined(
                        arguments.parts().stream().map(this::value).toList()));
            case "path.dirname" -> PartialText.parent(value(arguments.part(0)));
            case "url.fileURLToPath" -> dotted(arguments.part(0)).equals("import.meta.url") ? self : GAP;
            case "os.homedir" -> local.value("HOME");
            default -> GAP;
        };
    }
}
