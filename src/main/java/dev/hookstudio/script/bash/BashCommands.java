package dev.hookstudio.script.bash;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.script.flow.StandardStreams;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one simple command does: an assignment, a builtin, a function or a program. */
final class BashCommands {
    private static final String BUILTINS = ": true false test shopt wait type hash umask ulimit kill alias disown";

    private final HandlerWalk walk;
    private final ControlFlow flow;
    private final BashState shell;
    private final BiConsumer<SyntaxNode, Boolean> visitor;
    private final BashFunctions functions;
    private final BashExits exits;

    /**
     * @param visitor walks nested code; its flag says whether that code's status becomes the exit status of the process
     */
    BashCommands(HandlerWalk walk, BashState shell, BiConsumer<SyntaxNode, Boolean> visitor) {
        this.walk = walk;
        this.flow = walk.flow();
        this.shell = shell;
        this.visitor = visitor;
        this.functions = new BashFunctions(flow, shell, visitor);
        this.exits = new BashExits(flow, shell);
    }

    BashFunctions functions() {
        return functions;
    }

    private void visit(SyntaxNode node) {
        visitor.accept(node, false);
    }

    void assignment(SyntaxNode node) {
        visit(node.get("value"));
        boolean plain = node.get("name").is("variable_name") && node.has("=");
        String value = node.get("value").exists() ? shell.words().value(node.get("value")) : "";
        shell.assign(assigned(node), plain ? value : TextGaps.derived(value));
        exits.assigned(assigned(node), node.get("value"));
        flow.approvals().keeps(value);
    }

    private static String assigned(SyntaxNode assignment) {
        SyntaxNode name = assignment.get("name");
        return (name.is("subscript") ? name.get("name") : name).text();
    }

    void declaration(SyntaxNode node) {
        String keyword = node.children().get(0).type();
        // `export -p` lists the variables, and `declare -n` reads one through another.
        if (node.text().matches("(?s)(export|declare)( +-[px]+)*|(declare|local) +-n .*")) {
            shell.facts.reads(PartialText.GAP, node.span(), shell.scope);
        }
        for (SyntaxNode part : node.parts()) {
            boolean assigns = part.is("variable_assignment");
            String name = assigns ? assigned(part) : part.text();
            if (keyword.equals("local")) {
                functions.makeLocal(name);
            } else if (keyword.equals("export")) {
                shell.scope.export(name);
            }
            if (assigns && keyword.equals("local")) {
                visit(part.get("value"));
                shell.declare(name, shell.words().value(part.get("value")));
            } else if (!part.is("variable_name")) {
                visit(part);
            } else if (!isOneOf(keyword, "export readonly")) {
                shell.declare(name, PartialText.GAP);
            }
        }
    }

    Condition command(SyntaxNode node, List<SyntaxNode> outer, boolean last) {
        ProcessScope own = shell.scope.subshell();
        // The grammar joins a line of several assignments to the command on the next line.
        int line = lineStart(node, node.get("name"));
        for (SyntaxNode child : node.children()) {
            if (child.is("variable_assignment") && child.span().start() >= line) {
                visit(child.get("value"));
                own.assign(assigned(child), shell.words().value(child.get("value")));
                own.export(assigned(child));
            } else {
                visit(child);
            }
        }
        List<SyntaxNode> redirects =
                Stream.concat(BashRedirects.of(node).stream(), outer.stream()).toList();
        List<SyntaxNode> written = Stream.of(
                        node.all("name"), node.all("argument"), BashRedirects.argumentsAfterTargets(redirects))
                .flatMap(List::stream)
                .toList();
        if (written.isEmpty()) {
            return Condition.CHECK;
        }
        var redirection = new BashRedirects(walk, flow, shell);
        StandardStreams before = flow.streams();
        StandardStreams streams = redirection.apply(redirects);
        if (written.size() == 1 && written.get(0).hasText("exec")) {
            flow.setStreams(streams);
            return Condition.CHECK;
        }
        PartialText document = redirects.stream()
                .filter(redirect -> redirect.is("heredoc_redirect"))
                .findFirst()
                .flatMap(redirection::document)
                .orElse(null);
        List<Condition> status = new ArrayList<>();
        Runnable simple = () -> status.add(simple(written, own, document, node.span(), last));
        // Without a redirection there is nothing to undo, and a function's own `exec >file` must last.
        if (streams.equals(before)) {
            simple.run();
        } else {
            flow.withStreams(streams, simple);
        }
        return status.get(0);
    }

    private Condition simple(
            List<SyntaxNode> written, ProcessScope own, @Nullable PartialText document, Span span, boolean last) {
        List<PartialText> words =
                written.stream().flatMap(shell.words()::expanded).toList();
        String program = words.get(0).text();
        List<PartialText> arguments = words.subList(1, words.size());
        boolean argumentsKnown = written.stream()
                .skip(1)
                .allMatch(word -> BashPitfalls.unquoted(word).isEmpty()
                        && (!word.text().contains("@")
                                || shell.words().value(word).contains("/")));
        boolean forwards = written.size() == 2 && written.get(1).hasText("\"$@\"");
        new BashSplitting(flow, shell).note(program, written);
        shell.lastCommand = TextGaps.shown(String.join(" ", PartialText.texts(words)));
        shell.lastLoss = null;
        if (functions.has(program)) {
            List<String> known = argumentsKnown ? PartialText.texts(arguments) : null;
            return functions.call(program, forwards ? shell.launch.arguments() : known, last);
        }
        if (!isOneOf(program, "echo printf test awk gawk")) {
            // awk itself knows these names, and does not open them.
            arguments.forEach(word -> flow.streamUses().opens(word.text(), flow.streams(), shell.facts, word.span()));
        }
        new BashFiles(walk, shell).note(program, arguments);
        if (builtin(program, arguments, span, last)) {
            return isOneOf(program, "cd source . type hash") ? Condition.PRESENCE : Condition.CHECK;
        }
        List<Condition> status = new ArrayList<>();
        flow.withStreams(
                flow.streams().keepingExitCodeIf(last || program.equals("exec")),
                () -> status.add(new Launchers(walk, shell.facts, own, document).start(words, argumentsKnown)));
        if (program.equals("exec")) {
            flow.end();
        }
        return status.get(0);
    }

    private static int lineStart(SyntaxNode command, SyntaxNode name) {
        int line = 0;
        int end = command.span().start();
        for (SyntaxNode child : command.children()) {
            if (child.span().start() > name.span().start()) {
                break;
            }
            String between = command.source().substring(end, child.span().start());
            line = between.contains("\n") && !between.contains("\\")
                    ? child.span().start()
                    : line;
            end = child.span().end();
        }
        return line;
    }

    private boolean builtin(String program, List<PartialText> arguments, Span span, boolean last) {
        List<String> texts = PartialText.texts(arguments);
        List<PartialText> operands =
                arguments.stream().filter(word -> !word.text().startsWith("-")).toList();
        if (BashBuiltins.readsUnnamedVariables(program, texts)) {
            shell.facts.reads(PartialText.GAP, span, shell.scope);
        }
        switch (program) {
            case "source", "." -> operands.stream().findFirst().ifPresent(file -> source(file, last));
            case "cd", "pushd", "popd" ->
                shell.scope.moveTo(
                        operands.isEmpty() ? PartialText.GAP : operands.get(0).text());
            case "read", "mapfile", "readarray" -> {
                boolean partial = texts.stream().anyMatch(word -> word.matches("-\\w*[nNtu].*"));
                String input = partial || !flow.reach().isOutsideBranches()
                        ? flow.streamUses().read(shell.facts, span)
                        : flow.streamUses().drain(shell.facts, span);
                boolean whole = program.equals("read")
                        && operands.size() == 1
                        && TextGaps.field(input).isPresent();
                operands.forEach(name -> shell.declare(name.text(), whole ? input : TextGaps.derived(input)));
                if (program.equals("read") && operands.size() > 1) {
                    shell.declare(operands.get(0).text(), TextGaps.head(input));
                }
            }
            case "getopts", "let" -> operands.forEach(name -> shell.assign(name.text(), PartialText.GAP));
            case "echo" -> flow.printing().print(1, BashBuiltins.echo(texts), shell.facts, span);
            case "printf" -> {
                if (!operands.isEmpty() && texts.get(0).equals("-v")) {
                    shell.assign(operands.get(0).text(), PartialText.GAP);
                } else {
                    flow.printing().print(1, BashBuiltins.printf(texts), shell.facts, span);
                }
            }
            case "pwd" -> flow.printing().print(1, PartialText.GAP, shell.facts, span);
            case "exit" -> exits.exit(arguments, span);
            case "return" -> flow.leave();
            case "break", "continue" -> flow.abandon();
            case "eval", "trap" -> flow.streamUses().runsUnreadCode(shell.facts, span);
            case "shift" -> shell.launch = shell.launch.with(null);
            case "set" -> {
                shell.launch = texts.contains("--") ? shell.launch.with(null) : shell.launch;
                texts.stream()
                        .filter(word -> word.startsWith("-e") || word.startsWith("+e"))
                        .forEach(word -> shell.exitsOnError = word.startsWith("-"));
            }
            default -> {
                return isOneOf(program, BUILTINS);
            }
        }
        return true;
    }

    private void source(PartialText word, boolean last) {
        Optional<Path> file = shell.scope.resolve(word.text());
        shell.facts.add(word.span(), at -> new ScriptFact.LoadsFile(file.orElse(null), at));
        if (file.isPresent() && new BashFiles(walk, shell).isTakenForGranted(file.get())) {
            boolean anchored = word.text().startsWith("/") || shell.scope.moved();
            Path path = file.get();
            flow.note(
                    shell.facts,
                    word.span(),
                    at -> anchored ? new ScriptFact.NeedsFile(path, at) : new ScriptFact.SourcesRelative(path, at));
        }
        BiConsumer<FactCollector, SyntaxNode> visit =
                (loaded, root) -> functions.visitIn(loaded, file.orElseThrow().toString(), root, last);
        if (file.isEmpty() || !walk.source(file.get(), shell.facts, visit)) {
            flow.streamUses().runsUnreadCode(shell.facts, word.span());
        }
    }
}
