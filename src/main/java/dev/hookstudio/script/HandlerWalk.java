package dev.hookstudio.script;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.script.bash.BashWalk;
import dev.hookstudio.script.bash.Launchers;
import dev.hookstudio.script.code.Code;
import dev.hookstudio.script.code.CodeWalk;
import dev.hookstudio.script.code.JavaScriptDependencies;
import dev.hookstudio.script.code.JavaScriptTranslator;
import dev.hookstudio.script.code.PythonDependencies;
import dev.hookstudio.script.code.PythonTranslator;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.script.flow.ScriptInvocation;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.script.syntax.SyntaxCheck;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows one handler from its command through the files that it starts and loads. */
public final class HandlerWalk {
    private static final int NESTING_LIMIT = 12;
    private static final int FILE_LIMIT = 200;
    private static final int STEP_LIMIT = 400_000;
    private static final int DEPTH_LIMIT = 200;

    private final Handler handler;
    private final Places places;
    private final ReadableFiles files;
    private final BiFunction<ScriptLanguage, String, Optional<SyntaxNode>> parse;
    private final IdentityHashMap<SyntaxNode, Code> converted = new IdentityHashMap<>();
    private final ControlFlow flow;

    private final Map<FactSheetKey, FactCollector> collectors = new LinkedHashMap<>();

    private final Deque<Runnable> later = new ArrayDeque<>();

    private final Set<Path> inProgress = new HashSet<>();
    private final Map<ImportSite, Path> imports = new HashMap<>();
    private final Map<Path, Supplier<CodeWalk.Module>> modules = new HashMap<>();
    private long charsLeft = 8L * ScriptReader.SIZE_LIMIT;
    private int nesting;
    private int stepsLeft = STEP_LIMIT;
    private int depth;

    private record ImportSite(@Nullable Path from, Span span) {}

    private record FactSheetKey(@Nullable Path file, ScriptLanguage language) {}

    HandlerWalk(
            Handler handler,
            Places places,
            Function<Path, Optional<String>> read,
            BiFunction<ScriptLanguage, String, Optional<SyntaxNode>> parse) {
        this.flow = new ControlFlow(
                Catalogue.find(handler.firesOn()).map(EventSpec::name).orElse(null));
        this.handler = handler;
        this.places = places;
        this.files = new ReadableFiles(
                places.project(),
                handler.source(),
                file -> collectors.size() > FILE_LIMIT ? Optional.empty() : read.apply(file));
        this.parse = parse;
    }

    HandlerFacts facts() {
        Map<String, String> placeholders = handler.source().placeholders(places);

        Map<String, String> given = new HashMap<>(placeholders);
        given.put("HOME", places.home().toString());
        ProcessScope scope = new ProcessScope(given, places.project());
        if (handler.isExecForm()) {
            ExecWords exec = ExecWords.of(handler, placeholders);
            new Launchers(this, collector(null, ScriptLanguage.BASH, exec.text()), scope.subshell(), null)
                    .start(exec.words(), true);
        } else {
            String command = handler.text("command");
            var launch = new ScriptInvocation(handler.text("shell").isEmpty() ? "sh" : "bash", PartialText.GAP, null);
            tree(ScriptLanguage.BASH, command).ifPresent(root -> {
                FactCollector facts = checkedCollector(null, ScriptLanguage.BASH, root);
                walk(ScriptLanguage.BASH, root, facts, scope, launch);
            });
        }
        while (!later.isEmpty()) {
            later.remove().run();
        }
        List<ScriptFacts> scripts = new ArrayList<>();
        Comparator<ScriptFact> byPosition =
                Comparator.comparingInt(fact -> fact.span().start());
        collectors.forEach((key, facts) -> {
            List<ScriptFact> sorted = facts.found().stream().sorted(byPosition).toList();
            scripts.add(new ScriptFacts(key.file(), key.language(), facts.text(), sorted));
        });
        return new HandlerFacts(List.copyOf(scripts));
    }

    public ReadableFiles files() {
        return files;
    }

    public ControlFlow flow() {
        return flow;
    }

    /**
     * Walks a script as a child process, and returns whether it could be read. A script that the command itself names
     * may be in any folder.
     */
    public boolean start(
            Path file, String interpreter, @Nullable List<String> arguments, FactCollector from, ProcessScope scope) {
        Optional<String> text = (from.file() == null ? !ReadableFiles.installed(file) : files.within(file))
                ? files.text(file)
                : Optional.empty();
        Optional<ScriptLanguage> language = text.flatMap(found -> ScriptLanguage.of(interpreter, file, found));
        Optional<SyntaxNode> root = language.flatMap(found -> tree(found, text.orElseThrow()));
        if (root.isEmpty() || !inProgress.add(file)) {
            return false;
        }
        files.addRoot(file);
        String program =
                interpreter.isEmpty() ? ScriptLanguage.shebang(root.get().source()) : interpreter;
        var launch = new ScriptInvocation(program.isEmpty() ? "sh" : program, file.toString(), arguments);
        FactCollector facts = checkedCollector(file, language.orElseThrow(), root.get());
        boolean walked = walk(language.orElseThrow(), root.get(), facts, scope, launch);
        inProgress.remove(file);
        return walked;
    }

    /** Scans an imported module for its own imports and the environment variables that it reads. */
    public void load(Path file, ScriptLanguage language, ProcessScope scope) {
        if (files.has(file) && !collectors.containsKey(new FactSheetKey(file, language))) {
            String text = files.text(file).orElseThrow();
            tree(language, text).ifPresent(root -> {
                FactCollector facts = collector(file, language, text);
                modules.put(file, () -> new CodeWalk.Module(code(language, root), facts));
                Runnable step = () -> nested(() -> findDependencies(language, root, facts, scope, file.toString()));
                // Queue deep imports, so that a long chain stays within the nesting limit.
                if (nesting < NESTING_LIMIT / 2) {
                    step.run();
                } else {
                    later.add(step);
                }
            });
        }
    }

    /** The module that the import at this span resolved to. */
    public Optional<CodeWalk.Module> module(FactCollector from, Span span) {
        Span place = from.place().apply(span);
        return Optional.ofNullable(imports.get(new ImportSite(from.file(), place)))
                .map(modules::get)
                .map(Supplier::get);
    }

    public void imports(FactCollector from, Span span, Path file) {
        imports.put(new ImportSite(from.file(), from.place().apply(span)), file);
    }

    /** A sourced file is walked in place, since the variables that it assigns are its caller's. */
    public boolean source(Path file, FactCollector from, BiConsumer<FactCollector, SyntaxNode> walk) {
        Optional<String> text = from.file() == null || files.within(file) ? files.text(file) : Optional.empty();
        Optional<SyntaxNode> root = text.flatMap(found -> tree(ScriptLanguage.BASH, found));
        if (root.isEmpty() || !inProgress.add(file)) {
            return false;
        }
        files.addRoot(file);
        FactCollector facts = checkedCollector(file, ScriptLanguage.BASH, root.get());
        boolean walked = nested(() -> walk.accept(facts, root.get()));
        inProgress.remove(file);
        return walked;
    }

    public boolean inline(
            ScriptLanguage language,
            PartialText code,
            FactCollector from,
            ProcessScope scope,
            ScriptInvocation launch) {
        // Replace unknown expansions with something that parses and is still unknown.
        String text = TextGaps.plain(code.text())
                .replace(PartialText.GAP, language == ScriptLanguage.BASH ? "${_}" : CodeWalk.UNKNOWN_CODE);
        return tree(language, text)
                .filter(root -> {
                    FactCollector facts = from.inline(code);
                    if (!code.text().contains(PartialText.GAP)) {
                        checkSyntax(language, root, facts);
                    }
                    return walk(language, root, facts, scope, launch);
                })
                .isPresent();
    }

    /** Runs a step that may open more files. Returns false if files are already nested too deeply. */
    private boolean nested(Runnable step) {
        if (nesting >= NESTING_LIMIT) {
            return false;
        }
        nesting++;
        step.run();
        nesting--;
        return true;
    }

    /** Evaluates one node. Unrolling calls and loops can take very long, so past a limit the code counts as unread. */
    public <T> T step(FactCollector facts, Span span, T unread, Supplier<T> work) {
        if (stepsLeft-- < 0 || depth >= DEPTH_LIMIT) {
            flow.streamUses().runsUnreadCode(facts, span);
            return unread;
        }
        depth++;
        T result = work.get();
        depth--;
        return result;
    }

    private boolean walk(
            ScriptLanguage language,
            SyntaxNode root,
            FactCollector facts,
            ProcessScope scope,
            ScriptInvocation launch) {
        return nested(() -> flow.process(flow.streams(), () -> {
            if (language == ScriptLanguage.BASH) {
                new BashWalk(this, facts, scope, launch).run(root);
            } else {
                findDependencies(language, root, facts, scope, launch.self());
                new CodeWalk(this, language, launch).run(new CodeWalk.Module(code(language, root), facts));
            }
        }));
    }

    private void findDependencies(
            ScriptLanguage language, SyntaxNode root, FactCollector facts, ProcessScope scope, String self) {
        if (language == ScriptLanguage.PYTHON) {
            new PythonDependencies(this, facts, scope, self).visit(root);
        } else {
            new JavaScriptDependencies(this, facts, scope, self).visit(root);
        }
    }

    private Code code(ScriptLanguage language, SyntaxNode root) {
        return converted.computeIfAbsent(
                root,
                key -> language == ScriptLanguage.PYTHON
                        ? new PythonTranslator(root).of(root)
                        : JavaScriptTranslator.of(root));
    }

    private FactCollector checkedCollector(@Nullable Path file, ScriptLanguage language, SyntaxNode root) {
        FactCollector facts = collector(file, language, root.source());
        checkSyntax(language, root, facts);
        return facts;
    }

    private static void checkSyntax(ScriptLanguage language, SyntaxNode root, FactCollector facts) {
        SyntaxCheck.firstError(language, root)
                .ifPresent(span -> facts.add(span, at -> new ScriptFact.BreaksSyntax(language, at)));
    }

    private Optional<SyntaxNode> tree(ScriptLanguage language, String text) {
        // Charge a minimum for each text, so that small files that source each other also exhaust the budget.
        charsLeft -= Math.min(text.length(), ScriptReader.SIZE_LIMIT) + 1000;
        return charsLeft < 0 ? Optional.empty() : parse.apply(language, text);
    }

    private FactCollector collector(@Nullable Path file, ScriptLanguage language, String text) {
        return collectors.computeIfAbsent(
                new FactSheetKey(file, language),
                key -> new FactCollector(file, text, new LinkedHashSet<>(), span -> span));
    }
}
