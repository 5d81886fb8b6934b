package dev.hookstudio.script.code;

import static dev.hookstudio.script.flow.PartialText.GAP;
import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptFact.ReadsVariable.Need;
import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the modules that Python code imports, and the environment variables that it reads. */
public final class PythonDependencies extends DependencyFinder {
    private static final String ENVIRON = "os.environ";
    private static final Pattern WRITES = Pattern.compile("[\"'][wax][b+t]*[\"']");

    public PythonDependencies(HandlerWalk walk, FactCollector facts, ProcessScope scope, String self) {
        super(walk, facts, scope, self);
        if (scope.searchPath().isEmpty()) {
            scope.searchPath().add(self.equals(GAP) ? scope.absolute(".") : PartialText.parent(self));
        }
    }

    @Override
    public void visit(SyntaxNode node) {
        switch (node.type()) {
            case "import_statement" -> node.all("name").forEach(name -> imports("", name));
            case "import_from_statement" -> {
                String module = node.get("module_name").text();
                module(module, node.get("module_name").span());
                node.all("name").forEach(name -> imports(module.endsWith(".") ? module : module + ".", name));
            }
            case "function_definition" -> function(node);
            case "for_statement", "augmented_assignment" -> {
                forget(node.get("left"));
                children(node);
            }
            case "assignment" -> assignment(node);
            case "boolean_operator", "conditional_expression", "if_statement", "try_statement" ->
                optionalChildren(node);
            case "call" -> call(node);
            case "keyword_argument" -> {
                if (!node.get("name").hasText("env") || !passesEnvironment(node.get("value"))) {
                    visit(node.get("value"));
                }
            }
            case "subscript" -> readsOr(node, node.get("value"), node.get("subscript"));
            case "comparison_operator" -> readsOr(node, node.part(1), node.part(0));
            case "attribute", "identifier" -> {
                if (dotted(node).equals(ENVIRON)) {
                    facts.reads(GAP, node.span(), local);
                } else {
                    visit(node.get("object"));
                }
            }
            default -> children(node);
        }
    }

    private void readsOr(SyntaxNode node, SyntaxNode mapping, SyntaxNode key) {
        if (dotted(mapping).equals(ENVIRON)) {
            facts.reads(value(key), optional > 0 ? Need.OPTIONAL : Need.NEEDED, node.span(), local);
            visit(key);
        } else {
            children(node);
        }
    }

    private void assignment(SyntaxNode node) {
        SyntaxNode left = node.get("left");
        SyntaxNode right = node.get("right");
        if (left.is("identifier") && passesEnvironment(right)) {
            aliases.put(left.text(), ENVIRON);
            return;
        }
        visit(right);
        if (left.is("identifier")) {
            remember(left, value(right));
        } else if (dotted(left.get("value")).equals(ENVIRON)) {
            local.assign(value(left.get("subscript")), value(right));
        } else {
            visit(left);
        }
    }

    /** Whether this is the environment or a copy of it, which reads no variable yet. If so, the rest of it is visited. */
    private boolean passesEnvironment(SyntaxNode node) {
        String function = dotted(node.get("function"));
        SyntaxNode entries = function.equals("dict") ? node.get("arguments") : node;
        SyntaxNode first =
                entries.part(0).is("dictionary_splat") ? entries.part(0).part(0) : entries.part(0);
        if ((function.equals("dict") || node.is("dictionary")) && dotted(first).equals(ENVIRON)) {
            entries.parts().stream().skip(1).forEach(this::visit);
            return true;
        }
        return dotted(node).equals(ENVIRON) || function.equals(ENVIRON + ".copy");
    }

    private void call(SyntaxNode node) {
        SyntaxNode arguments = node.get("arguments");
        switch (dotted(node.get("function"))) {
            case "os.getenv", "os.environ.get", "os.environ.setdefault", "os.environ.pop" ->
                facts.reads(value(arguments.part(0)), node.span(), local);
            case "os.environ.update" -> {}
            case "os.path.expandvars" -> facts.reads(GAP, node.span(), local);
            case "open" -> {
                if (!WRITES.matcher(arguments.text()).find()) {
                    readsFile(value(arguments.part(0)), arguments.part(0));
                }
            }
            case "sys.path.insert" -> scope.searchPath().add(0, scope.absolute(value(arguments.part(1))));
            case "sys.path.append" -> scope.searchPath().add(scope.absolute(value(arguments.part(0))));
            default -> {
                SyntaxNode method = node.get("function");
                if (isOneOf(method.get("attribute").text(), "read_text read_bytes open")
                        && !WRITES.matcher(arguments.text()).find()) {
                    readsFile(value(method.get("object")), method);
                }
                visit(method);
            }
        }
        visit(arguments);
    }

    private void imports(String from, SyntaxNode name) {
        boolean aliased = name.is("aliased_import");
        String written = (aliased ? name.get("name") : name).text();
        aliases.put(aliased ? name.get("alias").text() : written, from + written);
        module(from + written, name.span());
    }

    /** A module that is not found among the handler's files may be an installed one, so it gives no fact. */
    private void module(String name, Span span) {
        int dots = (int) name.chars().takeWhile(c -> c == '.').count();
        String path = name.substring(dots).replace('.', '/');
        List<String> folders =
                dots > 0 ? List.of(PartialText.parent(self) + "/..".repeat(dots - 1)) : scope.searchPath();
        folders.stream()
                .limit(20)
                .flatMap(folder -> Stream.of(folder + "/" + path + "/__init__.py", folder + "/" + path + ".py"))
                .flatMap(file -> scope.resolve(file).stream())
                .filter(walk.files()::has)
                .findFirst()
                .ifPresent(file -> {
                    facts.add(span, at -> new ScriptFact.LoadsFile(file, at));
                    walk.imports(facts, span, file);
                    walk.load(file, ScriptLanguage.PYTHON, scope);
                });
    }

    /** The dotted name of an identifier or attribute. It starts with a dot if its base is any other expression. */
    private String dotted(SyntaxNode node) {
        return switch (node.type()) {
            case "identifier" -> aliases.getOrDefault(node.text(), node.text());
            case "attribute" ->
                dotted(node.get("object")) + "." + node.get("attribute").text();
            default -> "";
        };
    }

    /** Evaluates a string or path expression, with gaps for what is unknown. */
    private String value(SyntaxNode node) {
        return PartialText.bounded(
                switch (node.type()) {
                    case "string" -> node.parts().stream().map(this::value).collect(Collectors.joining());
                    case "string_start", "string_end" -> "";
                    case "string_content" -> node.children().isEmpty() ? node.text() : GAP;
                    case "interpolation", "parenthesized_expression" ->
                        node.parts().size() == 1 ? value(node.part(0)) : GAP;
                    case "identifier" -> node.hasText("__file__") ? self : constants.getOrDefault(node.text(), GAP);
                    case "attribute" ->
                        node.get("attribute").hasText("parent") ? PartialText.parent(value(node.get("object"))) : GAP;
                    case "subscript" -> item(node.get("value"), node.get("subscript"));
                    case "binary_operator" ->
                        switch (node.get("operator").type()) {
                            case "/" -> PartialText.joined(List.of(value(node.get("left")), value(node.get("right"))));
                            case "+" -> value(node.get("left")) + value(node.get("right"));
                            default -> GAP;
                        };
                    case "call" -> returned(node.get("function"), node.get("arguments"));
                    default -> GAP;
                });
    }

    private String item(SyntaxNode of, SyntaxNode key) {
        if (of.get("attribute").hasText("parents")
                && key.is("integer")
                && key.text().length() == 1) {
            return scope.absolute(value(of.get("object")) + "/..".repeat(Integer.parseInt(key.text()) + 1));
        }
        return dotted(of).equals(ENVIRON) ? local.value(value(key)) : GAP;
    }

    private String returned(SyntaxNode function, SyntaxNode argumentList) {
        List<String> arguments = argumentList.parts().stream().map(this::value).toList();
        String first = arguments.isEmpty() ? GAP : arguments.get(0);
        return switch (dotted(function)) {
            case "str", "os.fspath", "pathlib.Path", "os.path.join" -> PartialText.joined(arguments);
            case "os.path.abspath", "os.path.realpath", "os.path.normpath" -> scope.absolute(first);
            case "os.path.dirname" -> PartialText.parent(first);
            case "pathlib.Path.home" -> local.value("HOME");
            case "os.getenv", "os.environ.get" -> local.value(first);
            default ->
                switch (function.get("attribute").text()) {
                    case "resolve", "absolute" -> scope.absolute(value(function.get("object")));
                    case "with_name" -> PartialText.parent(value(function.get("object"))) + "/" + first;
                    default -> GAP;
                };
        };
    }
}
